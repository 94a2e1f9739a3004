/* The objects that do nothing to walking but stand in the way, such as trees and chests, and the map without
 * them. With these a game can remove or move one, and still knows where one can walk. */
#pragma once

#include "export/bake/baked-map.h"

typedef struct
{
  PienaBakedMap bare;  /* its `map` and `object_index` lack those objects, and the rest is borrowed */
  PienaWalkGrid *walk; /* of the bare map, with no door locked */
  GHashTable *places;  /* for an object's id, a GArray of the PienaPlaces of `walk` that it blocks */
} PienaBlockers;

/* Finds the blockers of @baked, which must outlive the result. It fails only by being cancelled. */
PienaBlockers *piena_blockers_new (const PienaBakedMap *baked, PienaProgress *progress, GError **error);

/* Frees the blockers and the bare map. */
void piena_blockers_free (PienaBlockers *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaBlockers, piena_blockers_free)

/* The maps that a map's teleports lead to, each read once in a check. */
#pragma once

#include "play/check/readers.h"

typedef struct _PienaOtherMaps PienaOtherMaps;

/* Makes an empty set of maps. @readers must outlive it. */
PienaOtherMaps *piena_other_maps_new (const PienaCheckReaders *readers);

/* Frees the set and its maps. */
void piena_other_maps_free (PienaOtherMaps *self);

/* The index of the map in @file, unowned. It is NULL with an @error if the map cannot be read, and NULL
 * without one if the file exists but there is no reader. */
const PienaObjectIndex *piena_other_maps_get (PienaOtherMaps *self, GFile *file, GError **error);

/* Lists the PienaPlaces of the indexed map at which the teleports of the maps read so far arrive. Free the
 * array. */
GArray *piena_other_maps_list_arrivals (PienaOtherMaps *self, const PienaObjectIndex *object_index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaOtherMaps, piena_other_maps_free)

/* What every target of an export starts from: a snapshot of the map and its art that has been checked, with
 * its scene and with what play knows of it. Pieces, entities and slices are baked from this. */
#pragma once

#include "export/bake/map-names.h"
#include "play/index/object-index.h"
#include "render/scene.h"

typedef struct
{
  PienaMap *map; /* without the layers that are left out */
  PienaArt *art;
  PienaScene *scene;
  PienaObjectIndex *object_index;
  PienaMapNames *map_names;
  PienaRect picture; /* the map pixels around all that is drawn */
  PienaTile player;  /* the character that the export shows as the player, or 0 */
} PienaBakedMap;

/* Takes a snapshot of @map, which is the contents of `io->file`, without the layers named in @omit_layers.
 * It fails if there is nothing to export, or if a placeholder would stand for missing art; the player's
 * character counts @with_player. The map's other errors are added to the warnings of @io. */
PienaBakedMap *piena_baked_map_new (PienaMap *map, PienaArt *art, GStrv omit_layers, gboolean with_player,
                                    const PienaIo *io, GError **error);

/* Copies @map without the layers called @names, and warns of each name that no layer has. */
PienaMap *piena_map_copy_without_layers (PienaMap *map, GStrv names, const PienaIo *io);

/* The `picture` of the export of what @scene shows. */
PienaRect piena_find_exported_picture (PienaScene *scene);

/* Whether it has an image layer with a picture. On an infinite map, one may walk wherever that shows. */
gboolean piena_baked_map_has_background (const PienaBakedMap *self);

/* Frees the snapshot and all that was derived from it. */
void piena_baked_map_free (PienaBakedMap *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaBakedMap, piena_baked_map_free)

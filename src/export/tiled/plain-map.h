/* The Tiled map that the target `tiled` is building: isometric, finite and without groups. Its tiles get
 * their gids only at the end, so layers and objects first hold the numbers of sheets.h. */
#pragma once

#include "export/bake/planes.h"
#include "export/tiled/plain-properties.h"
#include "export/tiled/sheets.h"

typedef struct
{
  const PienaBakedMap *baked;
  const PienaIo *io;
  const PienaGrid *grid;
  PienaArea area; /* the cells that it has */
  PienaTree *tree;
  PienaPlainProperties properties;
  PienaSheets *sheets;
  GPtrArray *piece_lists; /* GArrays of the PienaBakedPieces that tiles show */

  /* private */
  GHashTable *layer_names;
  GPtrArray *tile_layers, *tile_numbers; /* PienaNode, and the PienaCells of each */
  GPtrArray *tile_objects;               /* PienaNode */
  guint n_layers, last_free_id, highest_id;
} PienaPlainMap;

/* Begins the map for @baked. It fails if that has too many cells. */
PienaPlainMap *piena_plain_map_new (const PienaBakedMap *baked, const PienaExportSettings *settings,
                                    const PienaIo *io, GError **error);

/* Frees the map with its tree. */
void piena_plain_map_free (PienaPlainMap *self);

/* Adds a tile layer on top, and sets *@numbers to its cells, which it owns. It has the properties of @source,
 * which may be NULL, and its name unless there is a @name. A name that is taken gets a number. */
PienaNode *piena_plain_map_add_tile_layer (PienaPlainMap *self, PienaLayer *source, const char *name,
                                           PienaCells **numbers);

/* Adds an object layer on top, named like a tile layer. */
PienaNode *piena_plain_map_add_object_layer (PienaPlainMap *self, PienaLayer *source, const char *name);

/* Adds an object at @spot to @layer. If @id is 0, it gets one that no object of the baked map has. */
PienaNode *piena_plain_map_add_object (PienaPlainMap *self, PienaNode *layer, guint id, PienaSpot spot);

/* Adds an object with the PienaSpots @corners to @layer. @shape is "polygon" or "polyline". */
PienaNode *piena_plain_map_add_shape (PienaPlainMap *self, PienaNode *layer, guint id, const char *shape,
                                      const GArray *corners);

/* Adds an object to @layer that shows @tile. It lies a trifle lower for each @rank, so that a y-sort keeps
 * the order of objects that have the same position on the screen. */
PienaNode *piena_plain_map_add_tile_object (PienaPlainMap *self, PienaNode *layer, const PienaSheetTile *tile,
                                            guint rank);

/* The map pixels around @cell at level 0. */
PienaRect piena_plain_map_get_cell_box (const PienaPlainMap *self, PienaCell cell);

/* Adds the tilesets' pictures to @folder, and completes the tree. */
gboolean piena_plain_map_finish (PienaPlainMap *self, PienaFolder *folder, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaPlainMap, piena_plain_map_free)

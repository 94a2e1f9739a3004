/* Reads a map's tilesets as its palettes, and enters their gids in a table. */
#pragma once

#include "formats/tiled/read/gid-table.h"

typedef struct _PienaMapTilesets PienaMapTilesets;

/* Reads the tilesets of the tree's root into @map and @gids. Faults go to the tree. */
PienaMapTilesets *piena_map_tilesets_read (PienaTree *tree, PienaMap *map, PienaPictureSizes *sizes,
                                           PienaGidTable *gids);

/* Frees what reading needed; the palettes stay in the map. */
void piena_map_tilesets_free (PienaMapTilesets *self);

/* Returns the first gid of the tileset in @file, which is added if the map lacks it; 0 if that fails. No
 * other thread may be using the table. */
guint32 piena_map_tilesets_include (PienaMapTilesets *self, GFile *file);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaMapTilesets, piena_map_tilesets_free)

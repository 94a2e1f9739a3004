/* A map's tilesets while it is read: they become its palettes, and gids become tiles. */
#pragma once

#include "formats/tiled/mapping/object-tile.h"
#include "formats/tiled/read/tileset-reader.h"

typedef struct _PienaGidTable PienaGidTable;

/* Reads the tilesets of the tree's root into @map, as its palettes. */
PienaGidTable *piena_gid_table_new (PienaTree *tree, PienaMap *map, PienaPictureSizes *sizes);

/* Frees the table; the palettes stay in the map. */
void piena_gid_table_free (PienaGidTable *self);

/* Returns the tile for @gid, with its flips, or 0 if no tileset has it. The tile counts as used. Any thread
 * may call this. */
PienaTile piena_gid_table_use (PienaGidTable *self, guint32 gid);

/* Returns what is needed to place an object with @gid, or NULL if no tileset has it. With @use, the tile
 * counts as used. */
const PienaObjectTile *piena_gid_table_get_object_tile (PienaGidTable *self, guint32 gid, gboolean use);

/* Returns the first gid of the tileset in @file, which is added if the map lacks it; 0 if that fails. No
 * other thread may be using the table. */
guint32 piena_gid_table_include (PienaGidTable *self, GFile *file);

/* Gives the map a palette for the tiles that were added or first used in Tiled, if there are any. */
void piena_gid_table_finish (PienaGidTable *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaGidTable, piena_gid_table_free)

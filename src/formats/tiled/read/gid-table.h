/* A map's tilesets while it is read: they become its palettes, and gids become tiles. */
#pragma once

#include "formats/tiled/read/tileset-reader.h"

#define PIENA_GID_MASK 0x0fffffffu /* the fourth flag only turns hexagons */

/* A property of the map, followed by a palette's key: the file that is its source. */
#define PIENA_TILED_SOURCE_PREFIX "piena:source:"

typedef struct _PienaGidTable PienaGidTable;

/* Reads the tilesets of the tree's root into @map. */
PienaGidTable *piena_gid_table_new (PienaTree *tree, PienaMap *map, PienaPictureSizes *sizes);
void piena_gid_table_free (PienaGidTable *self);

/* The tile that the map shows for @gid, with its flips; 0 if no tileset has it. Any thread may ask. */
PienaTile piena_gid_table_use (PienaGidTable *self, guint32 gid);

/* The same with all that places an object; NULL if no tileset has it. It counts as used if @use says so. */
const PienaTileLook *piena_gid_table_look (PienaGidTable *self, guint32 gid, gboolean use);

/* The first gid of the tileset in @file, which is added if the map lacks it; 0 if that fails. No other thread
 * may be using the table. */
guint32 piena_gid_table_include (PienaGidTable *self, GFile *file);

/* Gives the map a palette for the tiles that were added or first used in Tiled, if there are any. */
void piena_gid_table_finish (PienaGidTable *self);

/* "a" for 0, "aa" for 26: the key of the palette at that place, unless the file names keys. */
void piena_tiled_append_key (GString *text, guint number);

/* A tileset in a file of its own, as a palette. */
PienaPalette *piena_tiled_read_palette (GBytes *bytes, const char *key, const PienaGrid *grid,
                                        const PienaIo *io, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaGidTable, piena_gid_table_free)

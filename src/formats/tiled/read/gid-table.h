/* What each gid of a map names, while the map is read. */
#pragma once

#include "formats/tiled/mapping/object-tile.h"
#include "formats/tiled/mapping/pictures.h"

typedef struct _PienaGidTable PienaGidTable;

/* The gids of one tileset. */
typedef struct _PienaGidRange PienaGidRange;

/* Makes a table without gids for @map. */
PienaGidTable *piena_gid_table_new (PienaMap *map, PienaPictureSizes *sizes);

/* Frees the table with its ranges. */
void piena_gid_table_free (PienaGidTable *self);

/* Adds the gids from @first on. Each names the element of @palette that has its tile's id, or none if the
 * tileset @is_generated. @palette may be NULL. */
PienaGidRange *piena_gid_table_add_range (PienaGidTable *self, guint32 first, PienaPalette *palette,
                                          PienaTilesetLayout layout, gboolean is_generated);

/* Lets the tile @tile_id name the element of the range's palette that has @element_id. */
void piena_gid_range_set_element (PienaGidRange *range, guint tile_id, guint element_id);

/* Takes @element, which no palette has, gives it an id, and lets the tile @tile_id name it. It is dropped in
 * the end unless it @is_used, or the map uses it. */
void piena_gid_table_add_element (PienaGidTable *self, PienaGidRange *range, guint tile_id,
                                  PienaElement *element, gboolean is_used);

/* Sets the map's empty palette that receives the elements of piena_gid_table_add_element(). */
void piena_gid_table_set_added_palette (PienaGidTable *self, PienaPalette *palette);

/* Returns the tile for @gid, with its flips, or 0 if no tileset has it. The tile counts as used. Any thread
 * may call this. */
PienaTile piena_gid_table_use (PienaGidTable *self, guint32 gid);

/* Returns what is needed to place an object with @gid, or NULL if no tileset has it. With @use, the tile
 * counts as used. */
const PienaObjectTile *piena_gid_table_get_object_tile (PienaGidTable *self, guint32 gid, gboolean use);

/* Returns the first gid of the tileset in @file. If the map lacks it, it returns 0 and sets *@last to the
 * largest first gid. */
guint32 piena_gid_table_find_source (PienaGidTable *self, GFile *file, guint32 *last);

/* Puts the added elements that are used into their palette, or removes that from the map if there are none.
 */
void piena_gid_table_finish (PienaGidTable *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaGidTable, piena_gid_table_free)

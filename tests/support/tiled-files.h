/* Small Tiled files for tests, in the folder of fixture_file(). Write ' for " in their texts. */
#pragma once

#include "formats/format.h"

/* A map of 2×2 cells of 64×32 pixels, and an embedded tileset for tiled_picture ("sheet.png", 256, 64). */
#define TMX_HEAD "<map orientation='isometric' width='2' height='2' tilewidth='64' tileheight='32'>"
#define TMX_SHEET                                                                                            \
  "<tileset firstgid='1' name='s' tilewidth='64' tileheight='32'><image source='sheet.png'/></tileset>"
#define TMX_LAYER(cells) "<layer name='l' width='2' height='2'><data encoding='csv'>" cells "</data></layer>"
#define TMJ_HEAD                                                                                             \
  "{'type':'map','orientation':'isometric','width':2,'height':2,'tilewidth':64,'tileheight':32,"
#define TMJ_SHEET "'tilesets':[{'firstgid':1,'name':'s','tilewidth':64,'tileheight':32,'image':'sheet.png'}]"

/* Makes a black PNG file. */
void tiled_picture (const char *name, int width, int height);

/* Makes a file with @text. */
void tiled_file (const char *name, const char *text);

/* Reading must succeed. With a NULL @text it reads the file as it is. */
PienaMap *tiled_read (const char *name, const char *text);

/* Returns the file's text, with ' for ". Free it. */
char *tiled_write (PienaMap *map, const char *name);

/* The warnings of the last tiled_read() or tiled_write(), a line each. */
const char *tiled_warnings (void);

/* The map that comes back from being saved as @name. */
PienaMap *tiled_reopen (PienaMap *map, const char *name);

/* Writes the map's first palette to the file @name, and returns its text with ' for ". Free it. */
char *tiled_write_tileset (PienaMap *map, const char *name);

/* Edits the file @name. @replacements are pairs of a text, which must be there, and what its first occurrence
 * becomes; they end with NULL. */
void tiled_replace (const char *name, const char *const *replacements);

/* Saves @map as a.tmx, makes @replacements there as an edit in Tiled would, and reads it. */
PienaMap *tiled_edit (PienaMap *map, const char *const *replacements);

/* Asserts that both maps give the same .piena file. */
void tiled_assert_same (PienaMap *a, PienaMap *b);

/* The top-level layer at @position, from the bottom. */
PienaLayer *tiled_layer (PienaMap *map, guint position);

/* The tile on a cell of the top-level layer at @layer_position. */
PienaTile tiled_cell (PienaMap *map, guint layer_position, int pie, int na);

/* The top left corner, in map pixels, of the picture of an object whose part has the size @part. */
PienaPoint tiled_object_corner (PienaMap *map, guint id, PienaPoint part);

#define assert_holds(text, part)                                                                             \
  G_STMT_START                                                                                               \
  {                                                                                                          \
    if (!strstr (text, part))                                                                                \
      g_assert_cmpstr (text, ==, part);                                                                      \
  }                                                                                                          \
  G_STMT_END
#define assert_lacks(text, part) g_assert_cmpstr (strstr (text, part), ==, NULL)

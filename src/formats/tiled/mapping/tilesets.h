/* What the reader and the writer of tilesets agree on.
 *
 * A palette that was read from a tileset of Tiled's is written back to that tileset, its *original*. Tiled
 * has one offset and one sheet for a whole tileset, and Piena an anchor and a picture for each element. So
 * what the original cannot show, and all of a palette that has none, goes to *generated* tilesets, which lie
 * in the map and name their palette in their metadata. */
#pragma once

#include "formats/tiled/syntax/tree.h"

/* The versions of the format and of Tiled that a new file states. Games' loaders need both. */
#define PIENA_TILED_VERSION "1.10"
#define PIENA_TILED_PROGRAM_VERSION "1.10.2"

#define PIENA_GID_MASK 0x0fffffffu      /* the fourth flag only turns hexagons */
#define PIENA_TILED_MAX_TILES (1 << 18) /* in one map's tilesets together */

/* A property of the map, followed by a palette's key: the file that is its source. */
#define PIENA_TILED_SOURCE_PREFIX "piena:source:"

/* A property of the map, followed by a palette's key: the other members of its entry in a .piena file. */
#define PIENA_TILED_ENTRY_PREFIX "piena:entry:"

/* The member of a collection's extras that gives the id of its next tile, where the tiles do not tell. */
#define PIENA_TILED_NEXT_TILE "nexttileid"

/* An element keeps its id as that of its tile in a collection unless that would skip more ids than this. */
#define PIENA_TILED_MAX_ID_GAP 1024

typedef enum
{
  PIENA_TILESET_EMBEDDED, /* an original in the map */
  PIENA_TILESET_EXTERNAL, /* an original in a file of its own */
  PIENA_TILESET_GENERATED,
} PienaTilesetKind;

typedef enum
{
  PIENA_TILE_OWN,   /* it defines an element of the palette */
  PIENA_TILE_SAME,  /* it shows an element that is defined elsewhere, with another offset */
  PIENA_TILE_ADDED, /* it was added to a generated tileset in Tiled */
  PIENA_TILE_SPARE, /* it is only a frame, or an unused part of a sheet */
} PienaTileRole;

/* Appends the key that the palette at position @number gets unless the file names one: "a" for 0, "aa"
 * for 26. */
void piena_tiled_append_key (GString *text, guint number);

/* Returns a checksum of the animation in a tile's record, which tells whether it was changed in Tiled. Free
 * it. */
char *piena_tiled_sum_animation (const PienaNode *tile);

/* Returns the class that the element's tile has in Tiled: its own class, or else its kind. May be NULL. */
const char *piena_tiled_get_tile_class (const PienaElement *element);

/* Returns a new element with just those members of @element that one can edit on its tile in Tiled. The file
 * and part of its picture are among them only @with_picture, as in a collection. */
PienaElement *piena_tiled_copy_editable (const PienaElement *element, gboolean with_picture);

/* Whether any palette of @map was read from a tileset of Tiled's. */
gboolean piena_tiled_has_original (PienaMap *map);

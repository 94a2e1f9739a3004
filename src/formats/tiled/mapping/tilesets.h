/* What the reader and the writer of tilesets agree on.
 *
 * A palette that was read from a tileset of Tiled's is written back to that tileset, its *original*. Tiled
 * has one offset and one sheet for a whole tileset, and Piena an anchor and a picture for each element. So
 * what the original cannot show, and all of a palette that has none, goes to *generated* tilesets, which lie
 * in the map and name their palette in their metadata. */
#pragma once

#include "formats/tiled/syntax/tree.h"

#define PIENA_GID_MASK 0x0fffffffu      /* the fourth flag only turns hexagons */
#define PIENA_TILED_MAX_TILES (1 << 18) /* in one map's tilesets together */

/* A property of the map, followed by a palette's key: the file that is its source. */
#define PIENA_TILED_SOURCE_PREFIX "piena:source:"

/* The member of an original's extras which says that it is cut from a sheet. */
#define PIENA_TILED_SHEET "sheet"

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

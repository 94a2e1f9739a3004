/* One tileset's tiles as elements.
 *
 * A tileset that Tiled made is the *home* of a palette. What a home cannot show, and all of a palette that
 * has none, is written to *derived* tilesets, which name their palette in a property. */
#pragma once

#include "formats/tiled/mapping/tileset-layout.h"
#include "formats/tiled/read/pictures.h"

#define PIENA_TILED_MAX_TILES (1 << 18) /* in one map's tilesets together */

/* The member of a home's leftovers which says that it is a sheet. */
#define PIENA_TILED_SHEET "sheet"

typedef enum
{
  PIENA_TILESET_HOME,
  PIENA_TILESET_EXTERNAL, /* a home in a file of its own */
  PIENA_TILESET_DERIVED,
} PienaTilesetKind;

typedef enum
{
  PIENA_TILE_OWN,   /* it is an element of the palette */
  PIENA_TILE_SAME,  /* it shows an element that is defined elsewhere, with another offset */
  PIENA_TILE_ADDED, /* it was added to a derived tileset in Tiled */
  PIENA_TILE_SPARE, /* only a frame, or an unused part of a sheet */
} PienaTileRole;

typedef struct
{
  guint id; /* as the map's gids count */
  PienaTileRole role;
  PienaElement *element; /* owned; if the role is SAME, just its id counts */
  PienaNode *node;       /* or NULL */
  gboolean has_element_id;
} PienaTilesetTile;

typedef struct
{
  PienaTree *tree;
  const PienaGrid *grid;
  PienaPictureSizes *sizes;
  guint n_tiles; /* so far */
} PienaTilesetReader;

/* Puts the tiles whose role is OWN into @palette, with the tileset's terrains and properties. Returns all
 * its PienaTilesetTiles; free the array. */
GArray *piena_tiled_read_tileset (PienaTilesetReader *reader, PienaNode *tileset, PienaTilesetKind kind,
                                  PienaPalette *palette);

/* Tells one animation from another, so that a change made in Tiled is noticed. Free it. */
char *piena_tiled_sum_animation (const PienaNode *tile);

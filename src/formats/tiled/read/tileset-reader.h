/* Reads one tileset's tiles as elements. */
#pragma once

#include "formats/tiled/mapping/pictures.h"
#include "formats/tiled/mapping/tileset-layout.h"
#include "formats/tiled/mapping/tilesets.h"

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

/* Reads a tileset in a file of its own, as a palette with @key. */
PienaPalette *piena_tiled_read_palette (GBytes *bytes, const char *key, const PienaGrid *grid,
                                        const PienaIo *io, GError **error);

/* Reads one tileset's tiles as elements. */
#pragma once

#include "formats/tiled/read/tileset-state.h"

/* Puts the tiles whose role is OWN into the builder's palette, with the tileset's terrains and properties.
 * Returns all its PienaTilesetTiles; free the array. */
GArray *piena_tiled_read_tileset (PienaTilesetReader *reader, PienaNode *tileset, PienaTilesetKind kind,
                                  PienaPaletteBuilder *builder);

/* Reads a tileset in a file of its own, as a palette with @key. */
PienaPalette *piena_tiled_read_palette (GBytes *bytes, const char *key, const PienaGrid *grid,
                                        const PienaIo *io, GError **error);

/* Terrain sets, which Tiled calls Wang sets. */
#pragma once

#include "formats/tiled/syntax/tree.h"

/* Adds the sets of @tileset to @info, and their marks to @elements: PienaElements by tile id. */
void piena_tiled_read_terrains (PienaTree *tree, PienaNode *tileset, PienaPaletteInfo *info,
                                GHashTable *elements);

/* @tile_ids gives, by element id, one more than the id of its tile in this tileset. */
void piena_tiled_write_terrains (PienaTree *tree, PienaNode *tileset, PienaPalette *palette,
                                 GHashTable *tile_ids);

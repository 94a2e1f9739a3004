/* Terrain sets, which Tiled's files call Wang sets. */
#pragma once

#include "formats/tiled/syntax/tree.h"

/* Adds the terrain sets of @tileset to @info, and marks the PienaElements in @elements, which lists them by
 * tile id. Sets whose metadata gives no id are numbered from @first_id. */
void piena_tiled_read_terrains (PienaTree *tree, PienaNode *tileset, PienaPaletteInfo *info,
                                GHashTable *elements, guint first_id);

/* Adds the terrain sets of @palette to @tileset. @tile_ids gives, by element id, one more than the id of its
 * tile in this tileset. */
void piena_tiled_write_terrains (PienaTree *tree, PienaNode *tileset, PienaPalette *palette,
                                 GHashTable *tile_ids);

/* Planned tilesets as records of the tree. */
#pragma once

#include "formats/tiled/write/tileset-plan.h"

/* Fills @node with the plan's tileset at @position, all but its first gid. */
void piena_tiled_write_tileset (PienaTree *tree, PienaNode *node, const PienaTilesetPlan *plan,
                                guint position);

/* Makes the tree's root the file of a tileset that holds all of @palette. */
void piena_tiled_write_palette (PienaTree *tree, PienaPalette *palette, const PienaGrid *grid);

/* Makes the root of a file of @type, "map" or "tileset", with the versions in its @extras or else the usual
 * ones. */
void piena_tiled_write_head (PienaTree *tree, const char *type, PienaNode *extras);

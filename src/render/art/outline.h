/* What sorting by depth learns from the outline of a picture. */
#pragma once

#include "render/art/tile-art-types.h"

/* Sets the `outline` of @tile_art and, for a wall, its `inside`, `outside`, `left_v` and `right_u`, and the
 * `levels` that its element does not state. All else must have been measured. */
void piena_tile_art_measure_outline (PienaTileArt *tile_art, const PienaGrid *grid);

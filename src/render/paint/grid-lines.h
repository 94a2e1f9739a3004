/* The grid as it lies on the ground: lifted with it, and hidden by hills and by what stands on it. Cairo
 * strokes it. */
#pragma once

#include "render/index/scene-state.h"
#include "render/raster/view.h"

/* Whether there is a grid to draw: FALSE if the display options have none, or it has faded out at @scale. */
gboolean piena_grid_lines_show (const PienaSceneState *state, double scale);

/* Draws the grid of @view over @pixels. The alpha of @cover, which may be NULL, says how much of the ground
 * is covered at each pixel. */
void piena_grid_lines_draw (const PienaSceneState *state, const PienaPixels *pixels, const PienaView *view,
                            const PienaPixels *cover);

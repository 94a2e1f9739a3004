/* The grid as it lies on the ground: lifted with it, and hidden by hills and by what stands on it. */
#pragma once

#include "render/index/scene-state.h"

/* FALSE if the look has no grid, or it has faded out at @scale. */
gboolean piena_grid_lines_show (const PienaSceneState *scene_state, double scale);

/* The alpha of @cover, which may be NULL, says how much of the ground is covered at each pixel. */
void piena_grid_lines_draw (const PienaSceneState *scene_state, const PienaPixels *pixels,
                            const PienaView *view, const PienaPixels *cover);

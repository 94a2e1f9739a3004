/* The grid as it lies on the ground: lifted with it, and hidden by hills and by what stands on it. */
#pragma once

#include "render/stage.h"

/* FALSE if the look has no grid, or it has faded out at @scale. */
gboolean piena_grid_lines_show (const PienaStage *stage, double scale);

/* The alpha of @cover, which may be NULL, says how much of the ground is covered at each pixel. */
void piena_grid_lines_draw (const PienaStage *stage, const PienaPixels *pixels, const PienaView *view,
                            const PienaPixels *cover);

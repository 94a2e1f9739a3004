/* The first chosen element over its grid and box. Dragging moves the anchor, the footprint's edges, the
 * height or the ghost, and changes all the chosen elements; the arrows nudge the anchor, or with Ctrl the
 * ghost.
 *
 *   void cell-chosen (PienaStage *stage)    a cell of the footprint was clicked */
#pragma once

#include "ui/page.h"

#define PIENA_TYPE_STAGE (piena_stage_get_type ())
G_DECLARE_FINAL_TYPE (PienaStage, piena_stage, PIENA, STAGE, GtkDrawingArea)

/* Shows what is chosen in @page now. */
void piena_stage_refresh (PienaStage *self, PienaPage *page);

/* The highlighted cell, within the footprint. */
PienaCell piena_stage_get_cell (PienaStage *self);
void piena_stage_set_cell (PienaStage *self, PienaCell cell);

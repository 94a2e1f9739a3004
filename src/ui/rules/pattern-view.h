/* The pattern of a rule as a small isometric grid, whose cells are clicked, or reached with the arrow keys.
 *
 *   void cell-clicked (PienaPatternView *view, int pie, int na, gboolean clears)
 *
 * The cell counts from the middle. The right button and Delete clear it. */
#pragma once

#include "model/rule.h"
#include "ui/shell/page.h"

#define PIENA_TYPE_PATTERN_VIEW (piena_pattern_view_get_type ())
G_DECLARE_FINAL_TYPE (PienaPatternView, piena_pattern_view, PIENA, PATTERN_VIEW, GtkDrawingArea)

/* Shows a copy of @rule, whose elements are in @map. What it says of @match stands out from the rest. */
void piena_pattern_view_show (PienaPatternView *self, const PienaRule *rule, const PienaMatch *match,
                              PienaMap *map);

/* A translated sentence for @condition, without its cell. Free it. */
char *piena_condition_dup_label (const PienaCondition *condition, PienaMap *map);

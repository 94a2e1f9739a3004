/* Adding storeys (model/storeys.h), and going from one to another. */
#pragma once

#include "edit/editor/editor.h"

/* The group for new layers of the storey at @level. If the map has none, it is added in the open transaction.
 * Unowned. */
PienaLayer *piena_edit_ensure_storey (PienaHistory *history, double level);

/* Adds a storey with a layer for its floor and one for its things, and goes there. It lies above the others
 * if @step is 1, and below them if it is -1, as far from the last as the walls are high. One undo step.
 * Fails if it would be beyond PIENA_MAX_LEVEL. */
gboolean piena_storeys_add (PienaEditor *editor, int step, GError **error);

/* Whether there is a storey above the current one (@step 1) or below it (-1). @level, which may be NULL, gets
 * that of the nearest. */
gboolean piena_storeys_find_next (PienaEditor *editor, int step, double *level);

/* Makes the storey at @level the current one, and shows it alone. The new current layer is like the old. */
void piena_storeys_go_to (PienaEditor *editor, double level);

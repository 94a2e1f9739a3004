/* Undo and redo for a window, where the steps of the current map and those of its project take turns. */
#pragma once

#include "ui/shell/window.h"

/* Returns the label of the step that @window would undo next, or with @redo redo next. NULL if there is none.
 */
const char *piena_window_get_next_step (PienaWindow *window, gboolean redo);

/* Undoes that step, or with @redo redoes it. A project's step may take a job, or be refused with a message.
 */
void piena_window_take_step (PienaWindow *window, gboolean redo);

/* Undoes or redoes until @position steps of the history of @page are done. Where one of them is part of a
 * project's step, all of that goes with it, and so do the project's steps that lie in the way. */
void piena_page_go_to_step (PienaPage *page, guint position);

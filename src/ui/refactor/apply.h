/* The one way from the window to a change across a project (project/change/change.h). */
#pragma once

#include "project/change/change.h"
#include "ui/shell/window.h"

/* Is called when a change has ended. Unless it @is_applied, it was cancelled, or the user has been told why
 * it failed. */
typedef void (*PienaAppliedFunc) (PienaWindow *window, gboolean is_applied, gpointer data);

/* Takes @change, plans it in a job, shows the files that it touches, and applies it as one step of Edit ▸
 * Undo. It asks nothing if only the project's file is touched, or only the current map and the change has no
 * note. A change of definitions alone is applied before this returns, unless another change is under way.
 * Dialogs show over the window of @parent, which may be NULL. @func, unless it is NULL, is always called. */
void piena_refactor_apply (PienaWindow *window, GtkWidget *parent, PienaProjectChange *change,
                           PienaAppliedFunc func, gpointer data);

/* Does the same without asking, for a change whose files the user has been shown already. Closing the window
 * waits for it. */
void piena_refactor_apply_at_once (PienaWindow *window, PienaProjectChange *change, PienaAppliedFunc func,
                                   gpointer data);

/* Renames or moves the map in @from, with all that names it, through piena_refactor_apply(). */
void piena_refactor_move_map (PienaWindow *window, GFile *from, GFile *to);

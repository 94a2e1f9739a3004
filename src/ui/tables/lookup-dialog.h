/* The dialog that adds, changes or removes a lookup table of the project. */
#pragma once

#include "ui/shell/window.h"

/* Gets the table's @name once the project has it, or NULL if the dialog was cancelled or the table removed.
 */
typedef void (*PienaLookupDoneFunc) (const char *name, gpointer data);

/* Shows the dialog for the table @name of the window's project, over the window of @parent. With a NULL @name
 * it first asks for the file of a new one. @func, unless it is NULL, is always called. */
void piena_lookup_dialog_show (PienaWindow *window, GtkWidget *parent, const char *name,
                               PienaLookupDoneFunc func, gpointer data);

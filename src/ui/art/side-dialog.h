/* Dialogs that stay open beside the map while the user works. A window has at most one of each type. */
#pragma once

#include "ui/shell/window.h"
#include "ui/widgets/dialog.h"

/* Presents @dialog without blocking @window, and closes it when the current page changes. It calls
 * `void refresh (dialog)` at once, and after each edit, choice of elements or change of a picture. The keys
 * for undo, redo and saving act on the map. */
void piena_side_dialog_present (PienaDialog *dialog, PienaWindow *window, GCallback refresh);

/* Brings the open dialog of @type that belongs to @window to the front and returns it; NULL if there is none.
 */
gpointer piena_side_dialog_raise (PienaWindow *window, GType type);

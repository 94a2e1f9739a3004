/* Add Art: previews what pictures come to, lets each be cut another way, and adds them. */
#pragma once

#include "ui/shell/window.h"

/* Opens the dialog for the current page. Takes @sources, an array of PienaImportFile that is not empty. A new
 * palette would be called
 * @name. */
void piena_import_dialog_present (PienaWindow *window, GPtrArray *sources, const char *name);

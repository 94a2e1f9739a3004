/* Add Art: previews what pictures come to, lets each be cut another way, and adds them. */
#pragma once

#include "ui/shell/window.h"

/* Takes @sources, of PienaImportFile and not empty, for the current page. A new palette would be called
 * @name. */
void piena_import_dialog_present (PienaWindow *window, GPtrArray *sources, const char *name);

/* Add Art: previews what pictures come to, lets them be cut another way, and adds them. */
#pragma once

#include "import/plan.h"
#include "ui/shell/window.h"

/* Opens the dialog for the current page, and takes @plan. A new palette would be called @name. */
void piena_import_dialog_present (PienaWindow *window, PienaImportPlan *plan, const char *name);

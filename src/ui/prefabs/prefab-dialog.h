/* Asks for the name of a new prefab, and makes it of what is selected. */
#pragma once

#include "ui/shell/window.h"

/* Shows the dialog for the selection of @page, whose map is in @project. */
void piena_prefab_dialog_present (PienaWindow *window, PienaPage *page, PienaProject *project);

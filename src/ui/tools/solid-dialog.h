/* The dialog in which one says how a map from another editor marks what blocks (model/solid.h). */
#pragma once

#include "ui/shell/window.h"

/* Shows the dialog for the map of @page. */
void piena_solid_dialog_present (PienaWindow *window, PienaPage *page);

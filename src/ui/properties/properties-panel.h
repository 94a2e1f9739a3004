/* Shows the selected objects, the current layer or the map. The form is built anew after each step, except
 * those made while the focus is in it. */
#pragma once

#include "ui/shell/window.h"

/* Builds the form anew soon, for an edit in it that changes which rows there are. */
void piena_properties_panel_refresh (PienaWindow *window);

/* The row of the properties panel that moves the selected objects to another layer. */
#pragma once

#include "ui/shell/window.h"
#include "ui/widgets/form.h"

/* Adds nothing if the map has only one object layer. */
void piena_layer_choice_add (PienaForm *form, PienaWindow *window);

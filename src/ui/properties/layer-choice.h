/* The row of the properties panel that moves the selected objects to another layer. */
#pragma once

#include "ui/widgets/form.h"
#include "ui/window.h"

/* Adds nothing if the map has only one object layer. */
void piena_layer_choice_add (PienaForm *form, PienaWindow *window);

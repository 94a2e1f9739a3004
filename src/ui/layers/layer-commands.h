/* The Layer menu. */
#pragma once

#include "ui/shell/window.h"

/* Adds the Layer menu's commands and the Layers panel to @window. */
void piena_layers_attach (PienaWindow *window);

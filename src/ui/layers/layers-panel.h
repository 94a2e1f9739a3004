/* The list of the current map's layers, top first. */
#pragma once

#include "ui/shell/window.h"

/* Adds the Layers panel to @window, which must have the Layer menu's commands. */
void piena_layers_panel_attach (PienaWindow *window);

/* Shows the Layers panel, and lets the user type a new name for the current layer. */
void piena_layers_panel_rename (PienaWindow *window);

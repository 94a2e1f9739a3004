/* The panel that lists a project's prefabs, to place and to open them. It shows while there are any. */
#pragma once

#include "ui/shell/window.h"

/* Adds the panel to @window. */
void piena_prefabs_panel_attach (PienaWindow *window);

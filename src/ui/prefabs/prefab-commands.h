/* Prefabs in the window: making one, and editing, reverting and unlinking its instances. */
#pragma once

#include "ui/shell/window.h"

/* Adds the commands and the panel to @window, and makes its tabs follow their prefabs. */
void piena_prefabs_attach (PienaWindow *window);

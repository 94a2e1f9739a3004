/* Going to a map or an object by a few letters of its name. */
#pragma once

#include "ui/shell/window.h"

/* Adds the command that searches the current project and the open maps. */
void piena_quick_open_attach (PienaWindow *window);

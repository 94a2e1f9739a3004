/* The small bar that floats over a map with several storeys. It names the current one, and has buttons for
 * the commands of storey-commands.h. */
#pragma once

#include "ui/shell/window.h"

/* Gives each tab of @window its bar. */
void piena_storey_bar_attach (PienaWindow *window);

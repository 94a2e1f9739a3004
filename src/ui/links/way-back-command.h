/* The command that gives the selected teleport a way back, in its own map or in the one that it leads to. */
#pragma once

#include "ui/shell/window.h"

/* Adds the command to @window. */
void piena_way_back_command_attach (PienaWindow *window);

/* The commands that add storeys and go from one to another. */
#pragma once

#include "ui/shell/window.h"

/* Adds the commands to @window, and the storey bar to each of its tabs. */
void piena_storey_commands_attach (PienaWindow *window);

/* The Map menu's commands that resize, crop and shift the map, and Go to Cell. */
#pragma once

#include "ui/shell/window.h"

/* Adds those commands to @window. */
void piena_map_commands_attach (PienaWindow *window);

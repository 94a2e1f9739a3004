/* The commands that turn the brush, the selection or the whole map, and that swap an object's element. */
#pragma once

#include "ui/shell/window.h"

/* Adds them to @window. */
void piena_turn_commands_attach (PienaWindow *window);

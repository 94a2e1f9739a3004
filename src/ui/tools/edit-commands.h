/* The Edit menu's commands on the selection, and the system clipboard, which holds a piece of a map as text.
 */
#pragma once

#include "ui/shell/window.h"

/* Adds those commands to @window. */
void piena_edit_commands_attach (PienaWindow *window);

/* Undo and redo, named in the Edit menu, and the list of steps. */
#pragma once

#include "ui/shell/window.h"

/* Adds the Undo and Redo commands and the History panel to @window. */
void piena_history_attach (PienaWindow *window);

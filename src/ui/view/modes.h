/* Keeps the keyboard with a canvas mode, such as play, while the user clicks elsewhere. */
#pragma once

#include "ui/shell/window.h"

/* Lets Escape end a canvas mode wherever the focus is, and gives the focus back to the canvas after a click
 * on a panel. */
void piena_modes_keep_keys (PienaWindow *window);

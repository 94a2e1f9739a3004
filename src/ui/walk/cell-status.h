/* The kind, passability and objects of the cell under the pointer, in the status bar. */
#pragma once

#include "ui/shell/window.h"

/* Adds that text to the status bar of @window. */
void piena_cell_status_attach (PienaWindow *window);

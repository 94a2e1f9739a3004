/* Walk Grid From File: adds a walk layer to a map from CSV, JSON or a black-and-white picture. */
#pragma once

#include "ui/shell/window.h"

/* Adds the command to @window, and takes CSV files that are dropped on a map. */
void piena_walk_grid_dialog_attach (PienaWindow *window);

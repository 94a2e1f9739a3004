/* Painted backgrounds. */
#pragma once

#include "ui/shell/window.h"

/* Adds the commands that make a map from a picture, add a picture to a map, and fit it to the grid. */
void piena_background_attach (PienaWindow *window);

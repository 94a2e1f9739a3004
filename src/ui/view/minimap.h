/* The whole map in small, with a frame around what the canvas shows. */
#pragma once

#include "ui/shell/window.h"

/* Returns a minimap that follows the current page of @window. */
GtkWidget *piena_minimap_new (PienaWindow *window);

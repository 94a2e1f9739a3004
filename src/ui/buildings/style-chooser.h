/* The part of the options bar that chooses the walls, the floor and the roof to build with. */
#pragma once

#include "ui/shell/window.h"

/* Returns a chooser for the current page of @window. */
GtkWidget *piena_style_chooser_new (PienaWindow *window);

/* Shows the current page's choices, of those that the options @heeded name. */
void piena_style_chooser_update (GtkWidget *chooser, PienaOptionFlags heeded);

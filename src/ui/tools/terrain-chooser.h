/* A button for each terrain of a set. It shows and changes the terrain that the current page's tools paint.
 */
#pragma once

#include "ui/shell/window.h"

/* Returns a chooser for the pages of @window. */
GtkWidget *piena_terrain_chooser_new (PienaWindow *window);

/* Shows the terrains of the current page, which must exist, and the one that is chosen. */
void piena_terrain_chooser_update (GtkWidget *chooser);

/* The current project's maps as thumbnails, with their teleports as arrows. */
#pragma once

#include "ui/shell/window.h"

/* Adds the command that shows the overview in a window of its own. */
void piena_overview_attach (PienaWindow *window);

/* Returns an overview that follows the project of @window, and opens maps there. */
GtkWidget *piena_overview_new (PienaWindow *window);

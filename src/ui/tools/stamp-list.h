/* Saved stamps: the command that saves one, and the list to paint with them. */
#pragma once

#include "ui/shell/window.h"

/* Adds the command Save Stamp to @window, and returns a button that lists the saved stamps. */
GtkWidget *piena_stamp_list_new (PienaWindow *window);

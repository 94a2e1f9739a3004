/* Remembers the window's size, its panels and each map's view, in the settings and never in the map's file.
 */
#pragma once

#include "ui/window.h"

/* @left has the left dock at its start, @right has @docks at its end. */
void piena_layout_attach (PienaWindow *window, GtkPaned *left, GtkPaned *right, GtkPaned *docks);

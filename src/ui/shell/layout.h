/* The window's layout. It remembers the window's size, its panels and each map's view, in the settings and
 * never in the map's file.
 */
#pragma once

#include "ui/shell/window.h"

/* @left has the left dock at its start, @right has @docks at its end. */
void piena_layout_attach (PienaWindow *window, GtkPaned *left, GtkPaned *right, GtkPaned *docks);

/* Makes @box, which has one child, ask for the same height at every width. Wrapped text within panes has
 * heights that contradict each other, which GTK reports as a fault. */
void piena_layout_keep_constant (GtkWidget *box);

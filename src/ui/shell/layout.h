/* The window's layout. It remembers the window's size, its panels and each map's view, in the settings and
 * never in the map's file. */
#pragma once

#include "ui/shell/page.h"

/* Binds the size of @window and the places of its dividers to @settings. @left has the left dock at its
 * start, and @right has @docks at its end. */
void piena_layout_remember_panes (GSettings *settings, GtkWindow *window, GtkPaned *left, GtkPaned *right,
                                  GtkPaned *docks);

/* Stores the zoom and the centre of @page under its file's name. */
void piena_layout_remember_view (GSettings *settings, PienaPage *page);

/* Gives @page the zoom and the centre that were last stored for its file, if any were. */
void piena_layout_restore_view (GSettings *settings, PienaPage *page);

/* Stops or lets the divider of @pane take clicks. It takes them a few pixels into its neighbours. */
void piena_layout_lock_divider (GtkPaned *pane, gboolean locked);

/* Makes @box, which has one child, ask for the same height at every width. Wrapped text within panes has
 * heights that contradict each other, which GTK reports as a fault. */
void piena_layout_keep_constant (GtkWidget *box);

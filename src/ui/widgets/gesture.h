/* Guards against quirks of the toolkit's input handling. */
#pragma once

#include <gtk/gtk.h>

/* Keeps false pointer motions from the widgets of @window. After a layout GTK makes one up from the mouse's
 * present state; on a busy machine that can overtake a button's release, and cancel the click or drag. */
void piena_guard_gestures (GtkWindow *window);

/* Passes the wheel on to @view only once a frame. The grid view of GTK 4.8 loses its place, and may go blank,
 * if it is scrolled twice between two layouts. */
void piena_guard_scrolling (GtkGridView *view);

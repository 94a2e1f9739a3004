/* Guards against quirks of the toolkit's input handling. */
#pragma once

#include <gtk/gtk.h>

/* After a layout GTK makes up a motion from the mouse's present state. On a busy machine that can overtake a
 * button's release, and the click or drag is then cancelled. This keeps such motions from @window's widgets.
 */
void piena_guard_gestures (GtkWindow *window);

/* The grid view of GTK 4.8 loses its place, and may go blank, if it is scrolled twice between two layouts.
 * This passes the wheel on to @view once a frame. */
void piena_guard_scrolling (GtkGridView *view);

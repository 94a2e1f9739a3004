/* A guard against a quirk of the toolkit's gestures. */
#pragma once

#include <gtk/gtk.h>

/* After a layout GTK makes up a motion from the mouse's present state. On a busy machine that can overtake a
 * button's release, and the click or drag is then cancelled. This keeps such motions from @window's widgets.
 */
void piena_guard_gestures (GtkWindow *window);

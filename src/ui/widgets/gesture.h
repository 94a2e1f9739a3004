/* A quirk of the toolkit's drags. */
#pragma once

#include <gtk/gtk.h>

/* For a drag's "cancel": whether the button was simply let go. After a layout GTK makes up a motion from the
 * mouse's present state, which can overtake the release; the gesture then cancels, and "drag-end" follows. */
static inline gboolean
piena_gesture_was_released (GtkGesture *gesture)
{
  GdkEvent *event = gtk_event_controller_get_current_event (GTK_EVENT_CONTROLLER (gesture));

  return event && gdk_event_get_event_type (event) == GDK_MOTION_NOTIFY;
}

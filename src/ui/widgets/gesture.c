#include "ui/widgets/gesture.h"

static gboolean
filter_event (GtkEventController *controller, GdkEvent *event, gboolean *pressed)
{
  GdkEventType type = gdk_event_get_event_type (event);
  gboolean held =
      gdk_event_get_modifier_state (event) & (GDK_BUTTON1_MASK | GDK_BUTTON2_MASK | GDK_BUTTON3_MASK);

  if (type == GDK_MOTION_NOTIFY && gdk_event_get_time (event) == GDK_CURRENT_TIME)
    return *pressed && !held;
  if (type == GDK_BUTTON_PRESS || type == GDK_BUTTON_RELEASE || type == GDK_MOTION_NOTIFY)
    *pressed = type == GDK_BUTTON_PRESS || (type == GDK_MOTION_NOTIFY && held);
  return GDK_EVENT_PROPAGATE;
}

void
piena_guard_gestures (GtkWindow *window)
{
  GtkEventController *controller = gtk_event_controller_legacy_new ();
  gboolean *pressed = g_new0 (gboolean, 1);

  g_object_set_data_full (G_OBJECT (controller), "piena-pressed", pressed, g_free);
  g_signal_connect (controller, "event", G_CALLBACK (filter_event), pressed);
  gtk_event_controller_set_propagation_phase (controller, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (GTK_WIDGET (window), controller);
}

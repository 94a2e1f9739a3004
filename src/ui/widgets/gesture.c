#include "ui/widgets/gesture.h"

#include <math.h>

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

static void
free_state (gpointer state, GClosure *closure)
{
  g_free (state);
}

void
piena_guard_gestures (GtkWindow *window)
{
  GtkEventController *controller = gtk_event_controller_legacy_new ();

  g_signal_connect_data (controller, "event", G_CALLBACK (filter_event), g_new0 (gboolean, 1), free_state, 0);
  gtk_event_controller_set_propagation_phase (controller, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (GTK_WIDGET (window), controller);
}

typedef struct
{
  double pixels;
  gboolean waiting;
} Scroll;

static gboolean
apply_scroll (GtkWidget *view, GdkFrameClock *clock, gpointer data)
{
  GtkAdjustment *adjustment = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (view));
  Scroll *scroll = data;

  gtk_adjustment_set_value (adjustment, gtk_adjustment_get_value (adjustment) + scroll->pixels);
  *scroll = (Scroll){ 0 };
  return G_SOURCE_REMOVE;
}

static gboolean
gather_scroll (GtkEventControllerScroll *controller, double x, double y, Scroll *scroll)
{
  GtkWidget *view = gtk_event_controller_get_widget (GTK_EVENT_CONTROLLER (controller));
  gboolean wheel = gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_WHEEL;

  /* The distances are those of a scrolled window. */
  scroll->pixels += y * (wheel ? pow (gtk_widget_get_height (view), 2.0 / 3) : 2.5);
  if (!scroll->waiting)
    gtk_widget_add_tick_callback (view, apply_scroll, scroll, NULL);
  scroll->waiting = TRUE;
  return GDK_EVENT_STOP;
}

void
piena_guard_scrolling (GtkGridView *view)
{
  if (gtk_get_minor_version () >= 12)
    return;

  GtkEventController *controller = gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_VERTICAL);

  g_signal_connect_data (controller, "scroll", G_CALLBACK (gather_scroll), g_new0 (Scroll, 1), free_state, 0);
  gtk_widget_add_controller (GTK_WIDGET (view), controller);
}

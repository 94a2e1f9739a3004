/* The mouse, the wheel and the touchpad: they pan, zoom and move the pointer. */
#include "ui/canvas/canvas-private.h"

#include <math.h>

#define WHEEL_STEP 64     /* widget pixels a click */
#define ZOOM_DISTANCE 120 /* touchpad pixels that double the zoom */

static void
note_pointer (PienaCanvas *self, gpointer controller, double x, double y)
{
  self->pointer = self->mouse = GRAPHENE_POINT_INIT (x, y);
  self->has_pointer = TRUE;
  self->by_keys = FALSE;
  self->modifiers = piena_modifiers_from_state (gtk_event_controller_get_current_event_state (controller));
}

/* A panel's search field gets the focus by being shown, so an empty one does not count. */
static gboolean
is_typed_in (GtkWidget *focus)
{
  if (focus && GTK_IS_SEARCH_ENTRY (gtk_widget_get_parent (focus)))
    return *gtk_editable_get_text (GTK_EDITABLE (gtk_widget_get_parent (focus))) != '\0';
  return GTK_IS_EDITABLE (focus) || GTK_IS_TEXT_VIEW (focus);
}

static void
mouse_moved (PienaCanvas *self, double x, double y, GtkEventController *controller)
{
  /* GTK repeats the last motion after a relayout; that must not take the pointer from the keys. */
  if (self->button || self->panning
      || (self->by_keys && graphene_point_equal (&self->mouse, &GRAPHENE_POINT_INIT (x, y))))
    return;

  /* Keys go to the map under the mouse, unless the user is typing. */
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (GTK_WIDGET (self)));
  if (!self->has_pointer && !is_typed_in (focus)
      && !(focus && gtk_widget_get_ancestor (focus, GTK_TYPE_POPOVER)))
    gtk_widget_grab_focus (GTK_WIDGET (self));
  note_pointer (self, controller, x, y);
  piena_canvas_refresh_preview (self);
}

static void
mouse_left (PienaCanvas *self)
{
  if (!self->button && !self->panning && !self->by_keys)
    piena_canvas_drop_pointer (self);
}

static int
count_clicks (PienaCanvas *self, guint32 time)
{
  int longest = 0, farthest = 0;

  g_object_get (gtk_widget_get_settings (GTK_WIDGET (self)), "gtk-double-click-time", &longest,
                "gtk-double-click-distance", &farthest, NULL);
  gboolean second = time - self->last_press_time < (guint32) longest
                    && graphene_point_near (&self->last_press, &self->pointer, (float) farthest);
  self->last_press = self->pointer;
  self->last_press_time = second ? 0 : time;
  return second ? 2 : 1;
}

static void
drag_began (PienaCanvas *self, double x, double y, GtkGesture *gesture)
{
  guint button = gtk_gesture_single_get_current_button (GTK_GESTURE_SINGLE (gesture));

  piena_canvas_cancel_press (self);
  gtk_widget_grab_focus (GTK_WIDGET (self));
  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  note_pointer (self, gesture, x, y);
  self->panning = button == GDK_BUTTON_MIDDLE || self->space;
  piena_canvas_update_cursor (self);
  if (!self->panning && button <= GDK_BUTTON_SECONDARY)
    piena_canvas_press (
        self, button == GDK_BUTTON_SECONDARY ? PIENA_BUTTON_SECONDARY : PIENA_BUTTON_PRIMARY,
        count_clicks (self, gtk_event_controller_get_current_event_time (GTK_EVENT_CONTROLLER (gesture))));
}

static void
drag_moved (PienaCanvas *self, double dx, double dy, GtkGestureDrag *gesture)
{
  graphene_point_t before = self->pointer;
  double x = 0, y = 0;

  gtk_gesture_drag_get_start_point (gesture, &x, &y);
  note_pointer (self, gesture, x + dx, y + dy);
  if (self->panning)
    piena_canvas_pan (self, before.x - self->pointer.x, before.y - self->pointer.y);
  else
    piena_canvas_refresh_preview (self);
}

static void
drag_ended (PienaCanvas *self, double dx, double dy, GtkGestureDrag *gesture)
{
  self->panning = FALSE;
  piena_canvas_update_cursor (self);
  piena_canvas_release (self);
  if (!gtk_widget_contains (GTK_WIDGET (self), self->pointer.x, self->pointer.y))
    piena_canvas_drop_pointer (self);
}

static gboolean
wheel_turned (PienaCanvas *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  GdkModifierType state = gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (controller));
  gboolean wheel = gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_WHEEL;
  double step = wheel ? WHEEL_STEP : 1;

  if (state & GDK_CONTROL_MASK && wheel && dy == round (dy))
    piena_canvas_step_zoom (self, (int) -dy);
  else if (state & GDK_CONTROL_MASK)
    piena_canvas_set_zoom (self, piena_canvas_get_zoom (self) * exp2 (-dy * step / ZOOM_DISTANCE));
  else if (state & GDK_SHIFT_MASK)
    piena_canvas_pan (self, dy * step, dx * step);
  else
    piena_canvas_pan (self, dx * step, dy * step);
  return GDK_EVENT_STOP;
}

static void
pinch_began (PienaCanvas *self)
{
  piena_canvas_cancel_press (self);
  self->pinch_zoom = piena_canvas_get_zoom (self);
}

static void
pinched (PienaCanvas *self, double scale)
{
  piena_canvas_set_zoom (self, self->pinch_zoom * scale);
}

void
piena_canvas_init_mouse (PienaCanvas *self)
{
  gpointer motion = gtk_event_controller_motion_new ();
  gpointer drag = gtk_gesture_drag_new ();
  gpointer scroll = gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);
  gpointer pinch = gtk_gesture_zoom_new ();

  gtk_gesture_single_set_button (drag, 0);
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (mouse_moved), self);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (mouse_left), self);
  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (drag_began), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (drag_moved), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (drag_ended), self);
  g_signal_connect_swapped (drag, "cancel", G_CALLBACK (piena_canvas_cancel_press), self);
  g_signal_connect_swapped (scroll, "scroll", G_CALLBACK (wheel_turned), self);
  g_signal_connect_swapped (pinch, "begin", G_CALLBACK (pinch_began), self);
  g_signal_connect_swapped (pinch, "scale-changed", G_CALLBACK (pinched), self);
  gtk_widget_add_controller (GTK_WIDGET (self), motion);
  gtk_widget_add_controller (GTK_WIDGET (self), drag);
  gtk_widget_add_controller (GTK_WIDGET (self), scroll);
  gtk_widget_add_controller (GTK_WIDGET (self), pinch);
}

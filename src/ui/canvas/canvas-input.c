/* Turns the toolkit's events into pans, zooms and the plain events of the toolbox or a mode. */
#include "ui/canvas/canvas-private.h"
#include "ui/widgets/keys.h"

#include <glib/gi18n.h>
#include <math.h>

#define WHEEL_STEP 64         /* widget pixels a click */
#define ZOOM_DISTANCE 120     /* touchpad pixels that double the zoom */
#define KEY_POINTER_MARGIN 48 /* widget pixels between the keys' pointer and the edge */

static PienaModifiers
to_modifiers (GdkModifierType state)
{
  return (state & GDK_SHIFT_MASK ? PIENA_MOD_SHIFT : 0) | (state & GDK_CONTROL_MASK ? PIENA_MOD_CTRL : 0)
         | (state & GDK_ALT_MASK ? PIENA_MOD_ALT : 0);
}

static PienaPointer
make_pointer (PienaCanvas *self, int clicks)
{
  return (PienaPointer){
    .point = piena_canvas_to_map (self, self->pointer.x, self->pointer.y),
    .button = self->button,
    .clicks = clicks,
    .modifiers = self->modifiers,
    .zoom = piena_canvas_get_zoom (self),
  };
}

gboolean
piena_canvas_get_pointer (PienaCanvas *self, PienaPoint *point)
{
  if (self->has_pointer)
    *point = make_pointer (self, 0).point;
  return self->has_pointer;
}

void
piena_canvas_refresh_preview (PienaCanvas *self)
{
  if (!self->has_pointer || self->panning || (self->space && !self->button))
    return;

  PienaPointer pointer = make_pointer (self, 0);
  if (!self->mode)
    piena_toolbox_motion (self->toolbox, &pointer);
  else if (self->mode->motion)
    self->mode->motion (self->mode_data, &pointer);
  g_signal_emit_by_name (self, "pointer-moved");
}

static void
press (PienaCanvas *self, PienaButton button, int clicks)
{
  self->button = button;

  PienaPointer pointer = make_pointer (self, clicks);
  if (!self->mode)
    piena_toolbox_press (self->toolbox, &pointer);
  else if (self->mode->press)
    self->mode->press (self->mode_data, &pointer);
}

static void
release (PienaCanvas *self)
{
  PienaPointer pointer = make_pointer (self, 0);

  if (!self->button)
    return;
  self->button = PIENA_BUTTON_NONE;
  if (self->mode && self->mode->release)
    self->mode->release (self->mode_data, &pointer);
  else if (!self->mode && piena_toolbox_release (self->toolbox, &pointer))
    g_signal_emit_by_name (self, "context-menu", (double) self->pointer.x, (double) self->pointer.y);
}

static void
cancel (PienaCanvas *self)
{
  if (self->mode)
    release (self);
  else if (self->button)
    piena_toolbox_cancel (self->toolbox);
  self->button = PIENA_BUTTON_NONE;
}

static void
update_cursor (PienaCanvas *self)
{
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), self->panning ? "grabbing"
                                                      : self->space ? "grab"
                                                                    : NULL);
}

void
piena_canvas_drop_pointer (PienaCanvas *self)
{
  cancel (self);
  self->has_pointer = self->space = self->panning = FALSE;
  update_cursor (self);
  piena_toolbox_leave (self->toolbox);
  gtk_widget_queue_draw (GTK_WIDGET (self));
  g_signal_emit_by_name (self, "pointer-moved");
}

void
piena_canvas_set_mode (PienaCanvas *self, const PienaCanvasMode *mode, gpointer data)
{
  const PienaCanvasMode *old = self->mode;
  gpointer old_data = self->mode_data;

  if (!old && !mode)
    return;
  self->button = PIENA_BUTTON_NONE;
  self->mode = NULL;
  if (!old)
    piena_toolbox_cancel (self->toolbox);
  else if (old->end)
    old->end (old_data);
  if (old)
    piena_canvas_show_scene (self, NULL);
  self->mode = mode;
  self->mode_data = data;
  if (mode)
    gtk_widget_grab_focus (GTK_WIDGET (self));
  gtk_widget_queue_draw (GTK_WIDGET (self));
  g_signal_emit_by_name (self, "mode-changed");
}

void
piena_canvas_keep_edit (PienaCanvas *self)
{
  if (self->mode && self->mode->drop)
    piena_canvas_set_mode (self, NULL, NULL);
}

void
piena_canvas_cancel_mode (PienaCanvas *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self));
  if (self->mode && self->mode->drop)
    self->mode->drop (self->mode_data);
  piena_canvas_set_mode (self, NULL, NULL);
}

const PienaCanvasMode *
piena_canvas_get_mode (PienaCanvas *self)
{
  return self->mode;
}

const char *
piena_canvas_get_hint (PienaCanvas *self)
{
  if (!self->mode)
    return piena_toolbox_get_hint (self->toolbox);
  return self->mode->hint ? _ (self->mode->hint) : "";
}

/* The mouse */

static void
note_pointer (PienaCanvas *self, gpointer controller, double x, double y)
{
  self->pointer = self->mouse = GRAPHENE_POINT_INIT (x, y);
  self->has_pointer = TRUE;
  self->by_keys = FALSE;
  self->modifiers = to_modifiers (gtk_event_controller_get_current_event_state (controller));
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

  cancel (self);
  gtk_widget_grab_focus (GTK_WIDGET (self));
  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  note_pointer (self, gesture, x, y);
  self->panning = button == GDK_BUTTON_MIDDLE || self->space;
  update_cursor (self);
  if (!self->panning && button <= GDK_BUTTON_SECONDARY)
    press (self, button == GDK_BUTTON_SECONDARY ? PIENA_BUTTON_SECONDARY : PIENA_BUTTON_PRIMARY,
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
  update_cursor (self);
  release (self);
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
  cancel (self);
  self->pinch_zoom = piena_canvas_get_zoom (self);
}

static void
pinched (PienaCanvas *self, double scale)
{
  piena_canvas_set_zoom (self, self->pinch_zoom * scale);
}

/* The keys */

/* Each arrow goes along one axis of the lattice: right along Pie, down along Na. */
static void
step_key_pointer (PienaCanvas *self, int pie, int na)
{
  GtkWidget *widget = GTK_WIDGET (self);
  PienaMap *map = piena_scene_get_map (self->scene);
  PienaPoint point = self->centre;
  gboolean placed = piena_canvas_get_pointer (self, &point);
  PienaCell cell = self->by_keys && placed ? self->key_cell
                                           : piena_spot_cell (piena_scene_pick_ground (self->scene, point));

  self->key_cell = cell = placed ? PIENA_CELL (cell.pie + pie, cell.na + na) : cell;

  const PienaLook *look = piena_scene_get_look (self->scene);
  int level = piena_map_get_level (map, cell);
  point = piena_grid_project (piena_map_get_grid (map), piena_cell_centre (cell),
                              look->cutaway ? MIN (level, look->cutaway_level) : level);

  graphene_point_t at = piena_canvas_to_widget (self, point);
  self->pointer.x = CLAMP (at.x, KEY_POINTER_MARGIN, gtk_widget_get_width (widget) - KEY_POINTER_MARGIN);
  self->pointer.y = CLAMP (at.y, KEY_POINTER_MARGIN, gtk_widget_get_height (widget) - KEY_POINTER_MARGIN);
  self->has_pointer = self->by_keys = TRUE;
  piena_canvas_pan (self, at.x - self->pointer.x, at.y - self->pointer.y);
}

static gboolean
is_enter (guint keyval)
{
  return keyval == GDK_KEY_Return || keyval == GDK_KEY_KP_Enter;
}

static gboolean
offer_to_tool (PienaCanvas *self, guint keyval)
{
  static const guint keyvals[] = {
    [PIENA_KEY_ESCAPE] = GDK_KEY_Escape,       [PIENA_KEY_ENTER] = GDK_KEY_Return,
    [PIENA_KEY_BACKSPACE] = GDK_KEY_BackSpace, [PIENA_KEY_LEFT] = GDK_KEY_Left,
    [PIENA_KEY_RIGHT] = GDK_KEY_Right,         [PIENA_KEY_UP] = GDK_KEY_Up,
    [PIENA_KEY_DOWN] = GDK_KEY_Down,
  };

  /* While the keys hold the pointer, Enter is its button; with Ctrl it is the tool's key. */
  if (is_enter (keyval) && self->by_keys && !(self->modifiers & PIENA_MOD_CTRL))
    return FALSE;
  for (guint key = 0; key < G_N_ELEMENTS (keyvals); key++)
    if (keyvals[key] == (is_enter (keyval) ? GDK_KEY_Return : keyval))
      return piena_toolbox_key (self->toolbox, key, self->modifiers);
  return FALSE;
}

static PienaModifiers
modifier_of_key (guint keyval)
{
  return keyval == GDK_KEY_Shift_L || keyval == GDK_KEY_Shift_R       ? PIENA_MOD_SHIFT
         : keyval == GDK_KEY_Control_L || keyval == GDK_KEY_Control_R ? PIENA_MOD_CTRL
         : keyval == GDK_KEY_Alt_L || keyval == GDK_KEY_Alt_R         ? PIENA_MOD_ALT
                                                                      : 0;
}

static gboolean
use_key (PienaCanvas *self, guint keyval)
{
  GtkWidget *widget = GTK_WIDGET (self);

  if (keyval >= GDK_KEY_Left && keyval <= GDK_KEY_Down)
    step_key_pointer (self, (keyval == GDK_KEY_Right) - (keyval == GDK_KEY_Left),
                      (keyval == GDK_KEY_Down) - (keyval == GDK_KEY_Up));
  else if (is_enter (keyval))
    {
      if (self->button)
        return GDK_EVENT_STOP;
      step_key_pointer (self, 0, 0);
      press (self, PIENA_BUTTON_PRIMARY, 1);
    }
  else if (keyval == GDK_KEY_space)
    {
      self->space = TRUE;
      update_cursor (self);
      if (!self->button)
        piena_toolbox_leave (self->toolbox);
    }
  else if (keyval == GDK_KEY_Tab && !self->modifiers)
    gtk_widget_activate_action (widget, "win.show-panels", NULL);
  else if (!self->mode
           && (keyval == GDK_KEY_Menu || (keyval == GDK_KEY_F10 && self->modifiers == PIENA_MOD_SHIFT)))
    {
      step_key_pointer (self, 0, 0);
      g_signal_emit_by_name (self, "context-menu", (double) self->pointer.x, (double) self->pointer.y);
    }
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

static gboolean
key_pressed (PienaCanvas *self, guint keyval, guint keycode, GdkModifierType state)
{
  self->modifiers = to_modifiers (state) | modifier_of_key (keyval);
  if (modifier_of_key (keyval))
    piena_canvas_refresh_preview (self);
  else if (keyval == GDK_KEY_Escape && self->button && !self->mode)
    {
      cancel (self);
      return GDK_EVENT_STOP;
    }
  else if (self->mode ? self->mode->key
                            && self->mode->key (self->mode_data, piena_key_to_latin (keyval, keycode),
                                                self->modifiers, TRUE)
                      : !self->button && offer_to_tool (self, keyval))
    return GDK_EVENT_STOP;
  return use_key (self, keyval);
}

static void
key_released (PienaCanvas *self, guint keyval, guint keycode, GdkModifierType state)
{
  self->modifiers = to_modifiers (state) & ~modifier_of_key (keyval);
  if (self->mode && self->mode->key)
    self->mode->key (self->mode_data, piena_key_to_latin (keyval, keycode), self->modifiers, FALSE);
  if (is_enter (keyval) && self->by_keys)
    release (self);
  if (keyval == GDK_KEY_space)
    self->space = FALSE;
  if (keyval == GDK_KEY_space || modifier_of_key (keyval))
    {
      update_cursor (self);
      piena_canvas_refresh_preview (self);
    }
}

static void
focus_left (PienaCanvas *self)
{
  if (self->by_keys)
    piena_canvas_drop_pointer (self);
}

static gpointer
add_controller (PienaCanvas *self, gpointer controller)
{
  gtk_widget_add_controller (GTK_WIDGET (self), controller);
  return controller;
}

void
piena_canvas_init_input (PienaCanvas *self)
{
  gpointer motion = add_controller (self, gtk_event_controller_motion_new ());
  gpointer drag = add_controller (self, gtk_gesture_drag_new ());
  gpointer scroll =
      add_controller (self, gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES));
  gpointer pinch = add_controller (self, gtk_gesture_zoom_new ());
  gpointer keys = add_controller (self, gtk_event_controller_key_new ());
  gpointer focus = add_controller (self, gtk_event_controller_focus_new ());

  gtk_gesture_single_set_button (drag, 0);
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (mouse_moved), self);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (mouse_left), self);
  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (drag_began), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (drag_moved), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (drag_ended), self);
  g_signal_connect_swapped (drag, "cancel", G_CALLBACK (cancel), self);
  g_signal_connect_swapped (scroll, "scroll", G_CALLBACK (wheel_turned), self);
  g_signal_connect_swapped (pinch, "begin", G_CALLBACK (pinch_began), self);
  g_signal_connect_swapped (pinch, "scale-changed", G_CALLBACK (pinched), self);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (key_pressed), self);
  g_signal_connect_swapped (keys, "key-released", G_CALLBACK (key_released), self);
  g_signal_connect_swapped (focus, "leave", G_CALLBACK (focus_left), self);
}

/* The keys: they go to the mode or the tool first, and else move the pointer and click. */
#include "ui/canvas/canvas-private.h"
#include "ui/widgets/keys.h"

#define KEY_POINTER_MARGIN 48 /* widget pixels between the keys' pointer and the edge */

/* Each arrow goes along one axis of the lattice: right along Pie, down along Na. */
static void
step_key_pointer (PienaCanvas *self, int pie, int na)
{
  GtkWidget *widget = GTK_WIDGET (self);
  PienaMap *map = piena_scene_get_map (self->scene);
  PienaPoint point = self->centre;
  gboolean placed = piena_canvas_get_pointer (self, &point);
  PienaCell cell = self->by_keys && placed ? self->key_cell
                                           : piena_spot_cell (piena_toolbox_pick_spot (self->toolbox, point));

  self->key_cell = cell = placed ? PIENA_CELL (cell.pie + pie, cell.na + na) : cell;

  const PienaDisplayOptions *display = piena_scene_get_display_options (self->scene);
  int level = piena_map_get_level (map, cell);
  point = piena_grid_project (piena_map_get_grid (map), piena_cell_centre (cell),
                              (display->cutaway ? MIN (level, display->cutaway_level) : level)
                                  + piena_toolbox_get_level (self->toolbox));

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
      piena_canvas_press (self, PIENA_BUTTON_PRIMARY, 1);
    }
  else if (keyval == GDK_KEY_space)
    {
      self->space = TRUE;
      piena_canvas_update_cursor (self);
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
  self->modifiers = piena_modifiers_from_state (state) | modifier_of_key (keyval);
  if (modifier_of_key (keyval))
    piena_canvas_refresh_preview (self);
  else if (keyval == GDK_KEY_Escape && self->button && !self->mode)
    {
      piena_canvas_cancel_press (self);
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
  self->modifiers = piena_modifiers_from_state (state) & ~modifier_of_key (keyval);
  if (self->mode && self->mode->key)
    self->mode->key (self->mode_data, piena_key_to_latin (keyval, keycode), self->modifiers, FALSE);
  if (is_enter (keyval) && self->by_keys)
    piena_canvas_release (self);
  if (keyval == GDK_KEY_space)
    self->space = FALSE;
  if (keyval == GDK_KEY_space || modifier_of_key (keyval))
    {
      piena_canvas_update_cursor (self);
      piena_canvas_refresh_preview (self);
    }
}

static void
focus_left (PienaCanvas *self)
{
  if (self->by_keys)
    piena_canvas_drop_pointer (self);
}

void
piena_canvas_init_keys (PienaCanvas *self)
{
  gpointer keys = gtk_event_controller_key_new ();
  gpointer focus = gtk_event_controller_focus_new ();

  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (key_pressed), self);
  g_signal_connect_swapped (keys, "key-released", G_CALLBACK (key_released), self);
  g_signal_connect_swapped (focus, "leave", G_CALLBACK (focus_left), self);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
  gtk_widget_add_controller (GTK_WIDGET (self), focus);
}

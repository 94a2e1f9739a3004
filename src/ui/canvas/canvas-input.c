/* The pointer and its button, which the mouse and the keys both move, and who gets them: the toolbox or a
 * mode. */
#include "ui/canvas/canvas-private.h"

#include <glib/gi18n.h>

PienaModifiers
piena_modifiers_from_state (GdkModifierType state)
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

void
piena_canvas_press (PienaCanvas *self, PienaButton button, int clicks)
{
  self->button = button;

  PienaPointer pointer = make_pointer (self, clicks);
  if (!self->mode)
    piena_toolbox_press (self->toolbox, &pointer);
  else if (self->mode->press)
    self->mode->press (self->mode_data, &pointer);
}

void
piena_canvas_release (PienaCanvas *self)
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

void
piena_canvas_cancel_press (PienaCanvas *self)
{
  if (self->mode)
    piena_canvas_release (self);
  else if (self->button)
    piena_toolbox_cancel (self->toolbox);
  self->button = PIENA_BUTTON_NONE;
}

void
piena_canvas_update_cursor (PienaCanvas *self)
{
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), self->panning ? "grabbing"
                                                      : self->space ? "grab"
                                                                    : NULL);
}

void
piena_canvas_drop_pointer (PienaCanvas *self)
{
  piena_canvas_cancel_press (self);
  self->has_pointer = self->space = self->panning = FALSE;
  piena_canvas_update_cursor (self);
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

gpointer
piena_canvas_get_mode_data (PienaCanvas *self)
{
  return self->mode_data;
}

const char *
piena_canvas_get_hint (PienaCanvas *self)
{
  if (!self->mode)
    return piena_toolbox_get_hint (self->toolbox);
  return self->mode->hint ? _ (self->mode->hint) : "";
}

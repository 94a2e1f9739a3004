/* What the pointer and the keys do in the element editor's view. */
#include "ui/art/chosen-elements.h"
#include "ui/art/controls.h"
#include "ui/element-editor/element-view-private.h"
#include "ui/element-editor/test-figure.h"
#include "ui/shell/edits.h"

#include <glib/gi18n.h>
#include <math.h>

/* In the widget's pixels. */
#define GRAB_DISTANCE 10
#define DRAG_DISTANCE 3

PienaPoint
piena_element_view_to_map (PienaElementView *self, double x, double y)
{
  cairo_matrix_t matrix = piena_element_view_get_matrix (self);

  return PIENA_POINT ((x - matrix.x0) / matrix.xx, (y - matrix.y0) / matrix.yy);
}

static PienaElementHandle
handle_at (PienaElementView *self, double x, double y)
{
  PienaPoint point = piena_element_view_to_map (self, x, y);

  for (PienaElementHandle handle = PIENA_DRAG_ANCHOR; handle < PIENA_DRAG_FIGURE; handle++)
    {
      PienaPoint place = piena_element_view_get_handle (self, handle);

      if (hypot (place.x - point.x, place.y - point.y) * piena_element_view_get_matrix (self).xx
          <= GRAB_DISTANCE)
        return handle;
    }
  return piena_rect_overlaps (piena_test_figure_get_box (piena_element_view_get_grid (self),
                                                         piena_element_view_get_element (self), self->figure),
                              PIENA_RECT ((int) floor (point.x), (int) floor (point.y), 1, 1))
             ? PIENA_DRAG_FIGURE
             : PIENA_DRAG_ANCHOR;
}

typedef struct
{
  const PienaElementView *view;
  PienaElementHandle handle;
  PienaPoint by; /* map pixels */
} Drag;

static gboolean
drag_element (PienaElement *element, gconstpointer data)
{
  const Drag *drag = data;
  const PienaGrid *grid = piena_element_view_get_grid (drag->view);
  PienaSpot cells = piena_grid_unproject (grid, drag->by, 0);
  PienaCell footprint = element->footprint;

  if (drag->handle == PIENA_DRAG_HEIGHT)
    {
      double old = piena_element_view_get_height (drag->view, element);

      element->height = CLAMP (round (2 * (old - drag->by.y / fmax (1, grid->rise))) / 2, 0, PIENA_MAX_LEVEL);
      return element->height != old;
    }

  element->anchor = piena_element_view_get_anchor (drag->view, element);
  element->has_anchor = TRUE;
  if (drag->handle == PIENA_DRAG_ANCHOR)
    {
      piena_element_move_anchor (
          element, grid, element->anchor,
          PIENA_POINT (element->anchor.x + round (drag->by.x), element->anchor.y + round (drag->by.y)));
      return round (drag->by.x) != 0 || round (drag->by.y) != 0;
    }

  int *side = drag->handle == PIENA_DRAG_PIE ? &footprint.pie : &footprint.na;
  *side = (int) CLAMP (*side + round (drag->handle == PIENA_DRAG_PIE ? cells.pie : cells.na), 1,
                       PIENA_MAX_FOOTPRINT);
  if (piena_cell_equal (footprint, element->footprint))
    return FALSE;
  piena_element_resize (element, footprint);
  return TRUE;
}

static void
drag_chosen (PienaElementView *self, PienaElementHandle handle, PienaPoint by)
{
  piena_edit_change_elements (piena_page_get_history (self->page),
                              piena_editor_get_tiles (piena_page_get_editor (self->page)), drag_element,
                              &(Drag){ self, handle, by });
}

static void
move_figure (PienaElementView *self, PienaSpot from, PienaPoint by)
{
  PienaSpot cells = piena_grid_unproject (piena_element_view_get_grid (self), by, 0);
  PienaCell far = piena_element_view_get_element (self)->footprint;

  self->figure =
      PIENA_SPOT (CLAMP (from.pie + cells.pie, -PIENA_VIEW_GRID_CELLS, far.pie + PIENA_VIEW_GRID_CELLS),
                  CLAMP (from.na + cells.na, -PIENA_VIEW_GRID_CELLS, far.na + PIENA_VIEW_GRID_CELLS));
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
drag_began (PienaElementView *self, double x, double y)
{
  gtk_widget_grab_focus (GTK_WIDGET (self));
  self->start_figure = self->figure;
  if (piena_element_view_get_element (self) && self->shape_tool)
    piena_element_view_press_shapes (self, PIENA_POINT (x, y));
  else if (piena_element_view_get_element (self))
    self->handle = handle_at (self, x, y);
}

static void
drag_updated (PienaElementView *self, double x, double y)
{
  static const char *const labels[] = { N_ ("Move Anchor"), N_ ("Resize Footprint"), N_ ("Resize Footprint"),
                                        N_ ("Set Height") };

  if (!piena_element_view_get_element (self) || (!self->dragging && hypot (x, y) < DRAG_DISTANCE))
    return;
  if (self->shape_tool)
    {
      piena_element_view_drag_shapes (self, PIENA_POINT (x, y));
      return;
    }

  double zoom = piena_element_view_get_matrix (self).xx;
  if (self->handle == PIENA_DRAG_FIGURE)
    {
      move_figure (self, self->start_figure, PIENA_POINT (x / zoom, y / zoom));
      return;
    }
  if (!self->dragging || !piena_history_is_busy (piena_page_get_history (self->page)))
    piena_page_open_edit (self->page, _ (labels[self->handle]), PIENA_INTERRUPTING);
  self->dragging = TRUE;
  piena_history_rewind (piena_page_get_history (self->page));
  drag_chosen (self, self->handle, PIENA_POINT (x / zoom, y / zoom));
  piena_map_flush (piena_page_get_map (self->page));
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
stop_dragging (PienaElementView *self, void (*finish) (PienaHistory *history))
{
  gboolean open = self->dragging && piena_history_is_busy (piena_page_get_history (self->page));

  self->dragging = FALSE;
  if (open)
    finish (piena_page_get_history (self->page));
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
drag_ended (PienaElementView *self)
{
  piena_element_view_release_shapes (self);
  stop_dragging (self, piena_history_commit);
}

static void
drag_cancelled (PienaElementView *self)
{
  piena_element_view_set_shape_tool (self, self->shape_tool);
  stop_dragging (self, piena_history_rollback);
}

typedef struct
{
  PienaCell cell;
  gboolean passable;
} Passage;

static gboolean
set_passage (PienaElement *element, gconstpointer data)
{
  const Passage *passage = data;

  return piena_element_set_passable_at (element, passage->cell, passage->passable);
}

static void
clicked (PienaElementView *self, int clicks, double x, double y)
{
  const PienaElement *element = piena_element_view_get_element (self);

  if (!element || self->dragging || self->shape_tool || handle_at (self, x, y) == PIENA_DRAG_FIGURE)
    return;

  PienaCell cell =
      piena_grid_cell_at (piena_element_view_get_grid (self), piena_element_view_to_map (self, x, y));
  if (!piena_area_contains (PIENA_AREA (0, 0, element->footprint.pie, element->footprint.na), cell))
    return;
  piena_element_view_set_cell (self, cell);
  g_signal_emit_by_name (self, "cell-chosen");
  if (clicks == 2)
    piena_page_change_elements (self->page, _ ("Set Passability"), NULL, set_passage,
                                &(Passage){ cell, !piena_element_is_passable (element, 0, cell) });
}

static gboolean
key_pressed (PienaElementView *self, guint keyval, guint keycode, GdkModifierType state)
{
  PienaPoint step = piena_arrow_step (keyval, (state & (GDK_SHIFT_MASK | GDK_CONTROL_MASK)) != 0);

  if (self->shape_tool && piena_element_view_get_element (self))
    return piena_element_view_key_shapes (self, keyval, (state & GDK_SHIFT_MASK) != 0);
  if (keyval == GDK_KEY_Escape && self->dragging)
    {
      drag_cancelled (self);
      self->handle = PIENA_DRAG_FIGURE;
      return GDK_EVENT_STOP;
    }
  if (!piena_element_view_get_element (self) || self->dragging || (step.x == 0 && step.y == 0))
    return GDK_EVENT_PROPAGATE;
  if (state & GDK_CONTROL_MASK)
    move_figure (self, self->figure, step);
  else
    piena_page_change_elements (self->page, _ ("Move Anchor"), "nudge-anchor", drag_element,
                                &(Drag){ self, PIENA_DRAG_ANCHOR, step });
  return GDK_EVENT_STOP;
}

static void
pointer_moved (PienaElementView *self, double x, double y)
{
  static const char *const cursors[] = { "move", "se-resize", "sw-resize", "ns-resize", "grab" };

  self->pointer = PIENA_POINT (x, y);
  if (piena_element_view_get_element (self) && !self->dragging)
    gtk_widget_set_cursor_from_name (GTK_WIDGET (self),
                                     self->shape_tool ? "crosshair" : cursors[handle_at (self, x, y)]);
}

static gboolean
scrolled (PienaElementView *self, double x, double y)
{
  if (piena_element_view_get_element (self) && !self->dragging)
    {
      PienaPoint held = piena_element_view_to_map (self, self->pointer.x, self->pointer.y);
      double zoom = piena_element_view_get_matrix (self).xx;

      zoom = zoom - y >= 1 && zoom >= 1 ? floor (zoom - y) : fmin (1, zoom * pow (0.8, y));
      self->zoom = CLAMP (zoom, 0.05, PIENA_MAX_ZOOM);

      PienaPoint now = piena_element_view_to_map (self, self->pointer.x, self->pointer.y);
      self->pan.x += (now.x - held.x) * self->zoom;
      self->pan.y += (now.y - held.y) * self->zoom;
      gtk_widget_queue_draw (GTK_WIDGET (self));
    }
  return GDK_EVENT_STOP;
}

static void
pan_began (PienaElementView *self)
{
  self->start_pan = self->pan;
}

static void
pan_updated (PienaElementView *self, double x, double y)
{
  self->pan = PIENA_POINT (self->start_pan.x + x, self->start_pan.y + y);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static gpointer
add_controller (PienaElementView *self, gpointer controller, const char *signal, GCallback func)
{
  gtk_widget_add_controller (GTK_WIDGET (self), controller);
  g_signal_connect_swapped (controller, signal, func, self);
  return controller;
}

void
piena_element_view_set_up_input (PienaElementView *self)
{
  GtkGesture *drag = add_controller (self, gtk_gesture_drag_new (), "drag-begin", G_CALLBACK (drag_began));
  GtkGesture *pan = add_controller (self, gtk_gesture_drag_new (), "drag-begin", G_CALLBACK (pan_began));

  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (pan), GDK_BUTTON_MIDDLE);
  g_signal_connect_swapped (pan, "drag-update", G_CALLBACK (pan_updated), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (drag_updated), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (drag_ended), self);
  g_signal_connect_swapped (drag, "cancel", G_CALLBACK (drag_cancelled), self);
  g_signal_connect (self, "unmap", G_CALLBACK (drag_cancelled), NULL);
  add_controller (self, gtk_gesture_click_new (), "pressed", G_CALLBACK (clicked));
  add_controller (self, gtk_event_controller_key_new (), "key-pressed", G_CALLBACK (key_pressed));
  add_controller (self, gtk_event_controller_motion_new (), "motion", G_CALLBACK (pointer_moved));
  add_controller (self,
                  gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_VERTICAL
                                                   | GTK_EVENT_CONTROLLER_SCROLL_DISCRETE),
                  "scroll", G_CALLBACK (scrolled));
  gtk_widget_set_focusable (GTK_WIDGET (self), TRUE);
}

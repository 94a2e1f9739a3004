#include "ui/element-editor/element-view.h"

#include "edit/palette/elements.h"
#include "model/placement.h"
#include "ui/art/chosen-elements.h"
#include "ui/art/controls.h"
#include "ui/art/drawing.h"
#include "ui/element-editor/test-figure.h"
#include "ui/shell/edits.h"

#include <glib/gi18n.h>
#include <math.h>

/* In the widget's pixels. */
#define GRAB_DISTANCE 10
#define DRAG_DISTANCE 3

#define MAX_FITTED_ZOOM 4
#define GRID_CELLS 3 /* around the footprint */

typedef enum
{
  HANDLE_ANCHOR,
  HANDLE_PIE,
  HANDLE_NA,
  HANDLE_HEIGHT,
  HANDLE_FIGURE,
} Handle;

/* The picture stays where it is in the view, and the grid moves over it with the anchor. */
struct _PienaElementView
{
  GtkDrawingArea parent_instance;
  PienaPage *page;
  PienaTile tile;
  PienaRect box;                      /* what is fitted into the view, in the picture's pixels */
  double zoom;                        /* or 0 to fit */
  PienaPoint pan, start_pan, pointer; /* in the widget's pixels */
  PienaSpot figure;
  PienaCell cell;

  Handle handle;
  gboolean dragging;
  PienaSpot start_figure;
};

G_DEFINE_FINAL_TYPE (PienaElementView, piena_element_view, GTK_TYPE_DRAWING_AREA)

static const PienaGrid *
grid_of (const PienaElementView *self)
{
  return piena_map_get_grid (piena_page_get_map (self->page));
}

static PienaElement *
element_of (const PienaElementView *self)
{
  return self->page ? piena_page_get_element (self->page) : NULL;
}

static PienaPoint
part_of (const PienaElementView *self, const PienaElement *element)
{
  return piena_drawing_get_picture_size (piena_page_get_art (self->page), element, grid_of (self));
}

static PienaPoint
anchor_of (const PienaElementView *self, const PienaElement *element)
{
  return piena_element_get_anchor (element, grid_of (self), part_of (self, element));
}

static double
height_of (const PienaElementView *self, const PienaElement *element)
{
  return piena_element_get_height (element, grid_of (self), part_of (self, element));
}

/* From map pixels to the widget's. */
static cairo_matrix_t
get_matrix (PienaElementView *self)
{
  double width = gtk_widget_get_width (GTK_WIDGET (self)), height = gtk_widget_get_height (GTK_WIDGET (self));
  double zoom =
      self->zoom ?: piena_drawing_fit (self->box, 2 * width, 2 * height, 2 * MAX_FITTED_ZOOM).xx / 2;
  PienaPoint anchor = anchor_of (self, element_of (self));

  return (cairo_matrix_t){
    .xx = zoom,
    .yy = zoom,
    .x0 = round (width / 2 + self->pan.x + (anchor.x - self->box.x - self->box.width / 2.0) * zoom),
    .y0 = round (height / 2 + self->pan.y + (anchor.y - self->box.y - self->box.height / 2.0) * zoom)
  };
}

static PienaPoint
to_map (PienaElementView *self, double x, double y)
{
  cairo_matrix_t matrix = get_matrix (self);

  return PIENA_POINT ((x - matrix.x0) / matrix.xx, (y - matrix.y0) / matrix.yy);
}

static PienaPoint
handle_point (PienaElementView *self, Handle handle)
{
  const PienaElement *element = element_of (self);
  PienaSpot far = piena_cell_spot (element->footprint);
  const PienaSpot spots[] = {
    [HANDLE_ANCHOR] = { 0, 0 },
    [HANDLE_PIE] = { far.pie, far.na / 2 },
    [HANDLE_NA] = { far.pie / 2, far.na },
    [HANDLE_HEIGHT] = { far.pie, 0 },
  };

  return piena_grid_project (grid_of (self), spots[handle],
                             handle == HANDLE_HEIGHT ? height_of (self, element) : 0);
}

static void
draw_pictures (PienaElementView *self, cairo_t *cr, const cairo_matrix_t *matrix)
{
  GtkWidget *widget = GTK_WIDGET (self);
  int scale = gtk_widget_get_scale_factor (widget);
  PienaView view = { (gint64) -matrix->x0 * scale, (gint64) -matrix->y0 * scale,
                     gtk_widget_get_width (widget) * scale, gtk_widget_get_height (widget) * scale,
                     matrix->xx * scale };
  g_autoptr (cairo_surface_t) frame =
      cairo_image_surface_create (CAIRO_FORMAT_ARGB32, view.width, view.height);

  piena_test_figure_draw (piena_page_get_art (self->page), grid_of (self), element_of (self), self->figure,
                          frame, &view);
  cairo_surface_set_device_scale (frame, scale, scale);
  cairo_save (cr);
  cairo_translate (cr, -matrix->x0 / matrix->xx, -matrix->y0 / matrix->yy);
  cairo_scale (cr, 1 / matrix->xx, 1 / matrix->yy);
  cairo_set_source_surface (cr, frame, 0, 0);
  cairo_paint (cr);
  cairo_restore (cr);
}

static void
draw_box (PienaElementView *self, cairo_t *cr, PienaArea area)
{
  const PienaGrid *grid = grid_of (self);
  const PienaElement *element = element_of (self);
  double height = height_of (self, element);

  piena_drawing_trace_area (cr, grid, area, height);
  for (int i = 0; i < 4; i++)
    {
      PienaSpot corner = { i & 1 ? area.n_pie : 0, i & 2 ? area.n_na : 0 };

      cairo_new_sub_path (cr);
      piena_drawing_line_to (cr, grid, corner, 0);
      piena_drawing_line_to (cr, grid, corner, height);
    }
  piena_drawing_set_colour (cr, PIENA_HANDLE_COLOUR, 0.8);
  piena_drawing_stroke (cr, 1);

  PIENA_FOR_CELLS (cell, area)
    if (!isnan (piena_element_get_top (element, 0, cell)))
      piena_drawing_trace_area (cr, grid, PIENA_AREA (cell.pie, cell.na, 1, 1),
                                piena_element_get_top (element, 0, cell));
  piena_drawing_set_colour (cr, PIENA_OPEN_COLOUR, 0.35);
  cairo_fill (cr);

  if (area.n_pie * area.n_na > 1)
    piena_drawing_trace_area (cr, grid, PIENA_AREA (self->cell.pie, self->cell.na, 1, 1), 0);
  piena_drawing_set_colour (cr, 0xf6d32d, 1);
  piena_drawing_stroke (cr, 2);
}

static void
draw (GtkDrawingArea *widget, cairo_t *cr, int width, int height, gpointer data)
{
  PienaElementView *self = PIENA_ELEMENT_VIEW (widget);
  const PienaElement *element = element_of (self);

  piena_drawing_checkerboard (cr, GTK_WIDGET (widget));
  if (!element)
    return;

  PienaArea area = { 0, 0, element->footprint.pie, element->footprint.na };
  PienaArea around = piena_area_grow (area, GRID_CELLS);
  cairo_matrix_t matrix = get_matrix (self);

  cairo_transform (cr, &matrix);
  for (int i = 0; i < MAX (around.n_pie, around.n_na); i++)
    {
      piena_drawing_trace_area (
          cr, grid_of (self), PIENA_AREA (around.pie, around.na, MIN (i + 1, around.n_pie), around.n_na), 0);
      piena_drawing_trace_area (
          cr, grid_of (self), PIENA_AREA (around.pie, around.na, around.n_pie, MIN (i + 1, around.n_na)), 0);
    }
  piena_drawing_set_colour (cr, 0x808080, 0.5);
  piena_drawing_stroke (cr, 1);
  draw_pictures (self, cr, &matrix);
  piena_drawing_footprint (cr, grid_of (self), element, 0.15);
  draw_box (self, cr, area);
  for (Handle handle = HANDLE_ANCHOR; handle < HANDLE_FIGURE; handle++)
    piena_drawing_handle (cr, handle_point (self, handle),
                          handle == HANDLE_ANCHOR ? 0xff7800 : PIENA_HANDLE_COLOUR);
}

static Handle
handle_at (PienaElementView *self, double x, double y)
{
  PienaPoint point = to_map (self, x, y);

  for (Handle handle = HANDLE_ANCHOR; handle < HANDLE_FIGURE; handle++)
    {
      PienaPoint place = handle_point (self, handle);

      if (hypot (place.x - point.x, place.y - point.y) * get_matrix (self).xx <= GRAB_DISTANCE)
        return handle;
    }
  return piena_rect_overlaps (piena_test_figure_get_box (grid_of (self), element_of (self), self->figure),
                              PIENA_RECT ((int) floor (point.x), (int) floor (point.y), 1, 1))
             ? HANDLE_FIGURE
             : HANDLE_ANCHOR;
}

typedef struct
{
  const PienaElementView *view;
  Handle handle;
  PienaPoint by; /* map pixels */
} Drag;

static gboolean
drag_element (PienaElement *element, gconstpointer data)
{
  const Drag *drag = data;
  const PienaGrid *grid = grid_of (drag->view);
  PienaSpot cells = piena_grid_unproject (grid, drag->by, 0);
  PienaCell footprint = element->footprint;

  if (drag->handle == HANDLE_HEIGHT)
    {
      double old = height_of (drag->view, element);

      element->height = CLAMP (round (2 * (old - drag->by.y / fmax (1, grid->rise))) / 2, 0, PIENA_MAX_LEVEL);
      return element->height != old;
    }

  element->anchor = anchor_of (drag->view, element);
  element->has_anchor = TRUE;
  if (drag->handle == HANDLE_ANCHOR)
    {
      element->anchor =
          PIENA_POINT (element->anchor.x + round (drag->by.x), element->anchor.y + round (drag->by.y));
      return round (drag->by.x) != 0 || round (drag->by.y) != 0;
    }

  int *side = drag->handle == HANDLE_PIE ? &footprint.pie : &footprint.na;
  *side =
      (int) CLAMP (*side + round (drag->handle == HANDLE_PIE ? cells.pie : cells.na), 1, PIENA_MAX_FOOTPRINT);
  if (piena_cell_equal (footprint, element->footprint))
    return FALSE;
  piena_element_resize (element, footprint);
  return TRUE;
}

static void
drag_chosen (PienaElementView *self, Handle handle, PienaPoint by)
{
  piena_edit_change_elements (piena_page_get_history (self->page),
                              piena_editor_get_tiles (piena_page_get_editor (self->page)), drag_element,
                              &(Drag){ self, handle, by });
}

static void
move_figure (PienaElementView *self, PienaSpot from, PienaPoint by)
{
  PienaSpot cells = piena_grid_unproject (grid_of (self), by, 0);
  PienaCell far = element_of (self)->footprint;

  self->figure = PIENA_SPOT (CLAMP (from.pie + cells.pie, -GRID_CELLS, far.pie + GRID_CELLS),
                             CLAMP (from.na + cells.na, -GRID_CELLS, far.na + GRID_CELLS));
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
drag_began (PienaElementView *self, double x, double y)
{
  gtk_widget_grab_focus (GTK_WIDGET (self));
  self->start_figure = self->figure;
  if (element_of (self))
    self->handle = handle_at (self, x, y);
}

static void
drag_updated (PienaElementView *self, double x, double y)
{
  static const char *const labels[] = { N_ ("Move Anchor"), N_ ("Resize Footprint"), N_ ("Resize Footprint"),
                                        N_ ("Set Height") };

  if (!element_of (self) || (!self->dragging && hypot (x, y) < DRAG_DISTANCE))
    return;

  double zoom = get_matrix (self).xx;
  if (self->handle == HANDLE_FIGURE)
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
  stop_dragging (self, piena_history_commit);
}

static void
drag_cancelled (PienaElementView *self)
{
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
  const PienaElement *element = element_of (self);

  if (!element || self->dragging || handle_at (self, x, y) == HANDLE_FIGURE)
    return;

  PienaCell cell = piena_grid_cell_at (grid_of (self), to_map (self, x, y));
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

  if (keyval == GDK_KEY_Escape && self->dragging)
    {
      drag_cancelled (self);
      self->handle = HANDLE_FIGURE;
      return GDK_EVENT_STOP;
    }
  if (!element_of (self) || self->dragging || (step.x == 0 && step.y == 0))
    return GDK_EVENT_PROPAGATE;
  if (state & GDK_CONTROL_MASK)
    move_figure (self, self->figure, step);
  else
    piena_page_change_elements (self->page, _ ("Move Anchor"), "nudge-anchor", drag_element,
                                &(Drag){ self, HANDLE_ANCHOR, step });
  return GDK_EVENT_STOP;
}

static void
pointer_moved (PienaElementView *self, double x, double y)
{
  static const char *const cursors[] = { "move", "se-resize", "sw-resize", "ns-resize", "grab" };

  self->pointer = PIENA_POINT (x, y);
  if (element_of (self) && !self->dragging)
    gtk_widget_set_cursor_from_name (GTK_WIDGET (self), cursors[handle_at (self, x, y)]);
}

static gboolean
scrolled (PienaElementView *self, double x, double y)
{
  if (element_of (self) && !self->dragging)
    {
      PienaPoint held = to_map (self, self->pointer.x, self->pointer.y);
      double zoom = get_matrix (self).xx;

      zoom = zoom - y >= 1 && zoom >= 1 ? floor (zoom - y) : fmin (1, zoom * pow (0.8, y));
      self->zoom = CLAMP (zoom, 0.05, PIENA_MAX_ZOOM);

      PienaPoint now = to_map (self, self->pointer.x, self->pointer.y);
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

/* The picture, its box and the figure, in the picture's pixels. */
static PienaRect
measure (PienaElementView *self)
{
  const PienaElement *element = element_of (self);
  PienaPoint anchor = anchor_of (self, element);
  PienaRect box =
      piena_rect_union (piena_drawing_get_bounds (piena_page_get_art (self->page), element, grid_of (self)),
                        PIENA_RECT (0, (int) -(height_of (self, element) * grid_of (self)->rise), 1, 1));

  box = piena_rect_union (box, piena_test_figure_get_box (grid_of (self), element, self->figure));
  return PIENA_RECT (box.x + (int) anchor.x, box.y + (int) anchor.y, box.width, box.height);
}

void
piena_element_view_refresh (PienaElementView *self, PienaPage *page)
{
  g_set_object (&self->page, page);
  gtk_widget_queue_draw (GTK_WIDGET (self));

  const PienaElement *element = element_of (self);
  if (!element)
    return;

  PienaTile tile = g_array_index (piena_editor_get_tiles (piena_page_get_editor (page)), PienaTile, 0);
  if (tile != self->tile)
    {
      self->tile = tile;
      self->zoom = 0;
      self->pan = PIENA_POINT (0, 0);
      self->box = (PienaRect){ 0 };
      self->cell = PIENA_CELL (0, 0);
      self->figure = PIENA_SPOT (0.4, element->footprint.na + 0.6);
    }
  piena_element_view_set_cell (self, self->cell);

  PienaRect needed = measure (self), both = piena_rect_union (needed, self->box);
  if (both.width > self->box.width || both.height > self->box.height)
    self->box = piena_rect_grow (needed, grid_of (self)->cell_height / 3);
}

PienaCell
piena_element_view_get_cell (PienaElementView *self)
{
  return self->cell;
}

void
piena_element_view_set_cell (PienaElementView *self, PienaCell cell)
{
  PienaCell footprint = piena_element_get_footprint (element_of (self), 0);

  self->cell = PIENA_CELL (CLAMP (cell.pie, 0, footprint.pie - 1), CLAMP (cell.na, 0, footprint.na - 1));
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
piena_element_view_finalize (GObject *object)
{
  g_clear_object (&PIENA_ELEMENT_VIEW (object)->page);
  G_OBJECT_CLASS (piena_element_view_parent_class)->finalize (object);
}

static void
piena_element_view_class_init (PienaElementViewClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = piena_element_view_finalize;
  g_signal_new ("cell-chosen", PIENA_TYPE_ELEMENT_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);
}

static gpointer
add_controller (PienaElementView *self, gpointer controller, const char *signal, GCallback func)
{
  gtk_widget_add_controller (GTK_WIDGET (self), controller);
  g_signal_connect_swapped (controller, signal, func, self);
  return controller;
}

static void
piena_element_view_init (PienaElementView *self)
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
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self), draw, NULL, NULL);
}

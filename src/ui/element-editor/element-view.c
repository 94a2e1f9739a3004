#include "ui/element-editor/element-view.h"

#include "model/placement.h"
#include "ui/art/chosen-elements.h"
#include "ui/art/drawing.h"
#include "ui/element-editor/element-view-private.h"
#include "ui/element-editor/test-figure.h"

#include <math.h>

#define MAX_FITTED_ZOOM 4

G_DEFINE_FINAL_TYPE (PienaElementView, piena_element_view, GTK_TYPE_DRAWING_AREA)

const PienaGrid *
piena_element_view_get_grid (const PienaElementView *self)
{
  return piena_map_get_grid (piena_page_get_map (self->page));
}

PienaElement *
piena_element_view_get_element (const PienaElementView *self)
{
  return self->page ? piena_page_get_element (self->page) : NULL;
}

static PienaPoint
part_of (const PienaElementView *self, const PienaElement *element)
{
  return piena_drawing_get_picture_size (piena_page_get_art (self->page), element,
                                         piena_element_view_get_grid (self));
}

PienaPoint
piena_element_view_get_anchor (const PienaElementView *self, const PienaElement *element)
{
  return piena_element_get_anchor (element, piena_element_view_get_grid (self), part_of (self, element));
}

double
piena_element_view_get_height (const PienaElementView *self, const PienaElement *element)
{
  return piena_element_get_height (element, piena_element_view_get_grid (self), part_of (self, element));
}

cairo_matrix_t
piena_element_view_get_matrix (PienaElementView *self)
{
  double width = gtk_widget_get_width (GTK_WIDGET (self)), height = gtk_widget_get_height (GTK_WIDGET (self));
  double zoom =
      self->zoom ?: piena_drawing_fit (self->box, 2 * width, 2 * height, 2 * MAX_FITTED_ZOOM).xx / 2;
  PienaPoint anchor = piena_element_view_get_anchor (self, piena_element_view_get_element (self));

  return (cairo_matrix_t){
    .xx = zoom,
    .yy = zoom,
    .x0 = round (width / 2 + self->pan.x + (anchor.x - self->box.x - self->box.width / 2.0) * zoom),
    .y0 = round (height / 2 + self->pan.y + (anchor.y - self->box.y - self->box.height / 2.0) * zoom)
  };
}

PienaPoint
piena_element_view_get_handle (PienaElementView *self, PienaElementHandle handle)
{
  const PienaElement *element = piena_element_view_get_element (self);
  PienaSpot far = piena_cell_spot (element->footprint);
  const PienaSpot spots[] = {
    [PIENA_DRAG_ANCHOR] = { 0, 0 },
    [PIENA_DRAG_PIE] = { far.pie, far.na / 2 },
    [PIENA_DRAG_NA] = { far.pie / 2, far.na },
    [PIENA_DRAG_HEIGHT] = { far.pie, 0 },
  };

  return piena_grid_project (piena_element_view_get_grid (self), spots[handle],
                             handle == PIENA_DRAG_HEIGHT ? piena_element_view_get_height (self, element) : 0);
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

  piena_test_figure_draw (piena_page_get_art (self->page), piena_element_view_get_grid (self),
                          piena_element_view_get_element (self), self->figure, frame, &view);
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
  const PienaGrid *grid = piena_element_view_get_grid (self);
  const PienaElement *element = piena_element_view_get_element (self);
  double height = piena_element_view_get_height (self, element);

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
    if (!isnan (piena_element_get_top (element, 0, cell)) && !piena_element_is_slope (element))
      piena_drawing_trace_area (cr, grid, PIENA_AREA (cell.pie, cell.na, 1, 1),
                                piena_element_get_top (element, 0, cell));
  piena_drawing_set_colour (cr, PIENA_OPEN_COLOUR, 0.35);
  cairo_fill (cr);

  if (area.n_pie * area.n_na > 1)
    piena_drawing_trace_area (cr, grid, PIENA_AREA (self->cell.pie, self->cell.na, 1, 1), 0);
  piena_drawing_set_colour (cr, 0xf6d32d, 1);
  piena_drawing_stroke (cr, 2);
}

/* The edges that it is a wall on, and the surface of a slope. */
static void
draw_walls (PienaElementView *self, cairo_t *cr, PienaArea area)
{
  const PienaGrid *grid = piena_element_view_get_grid (self);
  const PienaElement *element = piena_element_view_get_element (self);
  const PienaSpot corners[] = { { 0, 0 }, { area.n_pie, 0 }, { area.n_pie, area.n_na }, { 0, area.n_na } };

  for (int i = 0; i < 4; i++)
    if (element->edges & 1 << i)
      {
        cairo_new_sub_path (cr);
        piena_drawing_line_to (cr, grid, corners[i], 0);
        piena_drawing_line_to (cr, grid, corners[(i + 1) % 4], 0);
      }
  piena_drawing_set_colour (cr, element->passable ? PIENA_OPEN_COLOUR : PIENA_BLOCKED_COLOUR, 1);
  piena_drawing_stroke (cr, 5);
  for (int i = 0; piena_element_is_slope (element) && i <= 4; i++)
    piena_drawing_line_to (cr, grid, corners[i % 4], element->slope[i % 4]);
  piena_drawing_set_colour (cr, PIENA_OPEN_COLOUR, 1);
  piena_drawing_stroke (cr, 2);
}

static void
draw (GtkDrawingArea *widget, cairo_t *cr, int width, int height, gpointer data)
{
  PienaElementView *self = PIENA_ELEMENT_VIEW (widget);
  const PienaElement *element = piena_element_view_get_element (self);

  piena_drawing_checkerboard (cr, GTK_WIDGET (widget));
  if (!element)
    return;

  PienaArea area = { 0, 0, element->footprint.pie, element->footprint.na };
  PienaArea around = piena_area_grow (area, PIENA_VIEW_GRID_CELLS);
  cairo_matrix_t matrix = piena_element_view_get_matrix (self);

  cairo_transform (cr, &matrix);
  for (int i = 0; i < MAX (around.n_pie, around.n_na); i++)
    {
      piena_drawing_trace_area (cr, piena_element_view_get_grid (self),
                                PIENA_AREA (around.pie, around.na, MIN (i + 1, around.n_pie), around.n_na),
                                0);
      piena_drawing_trace_area (cr, piena_element_view_get_grid (self),
                                PIENA_AREA (around.pie, around.na, around.n_pie, MIN (i + 1, around.n_na)),
                                0);
    }
  piena_drawing_set_colour (cr, 0x808080, 0.5);
  piena_drawing_stroke (cr, 1);
  draw_pictures (self, cr, &matrix);
  piena_drawing_footprint (cr, piena_element_view_get_grid (self), element, 0.15);
  draw_box (self, cr, area);
  draw_walls (self, cr, area);
  piena_element_view_draw_shapes (self, cr);
  for (PienaElementHandle handle = PIENA_DRAG_ANCHOR; !self->shape_tool && handle < PIENA_DRAG_FIGURE;
       handle++)
    piena_drawing_handle (cr, piena_element_view_get_handle (self, handle),
                          handle == PIENA_DRAG_ANCHOR ? 0xff7800 : PIENA_HANDLE_COLOUR);
}

/* The picture, its box and the figure, in the picture's pixels. */
static PienaRect
measure (PienaElementView *self)
{
  const PienaElement *element = piena_element_view_get_element (self);
  PienaPoint anchor = piena_element_view_get_anchor (self, element);
  PienaRect box = piena_rect_union (
      piena_drawing_get_bounds (piena_page_get_art (self->page), element, piena_element_view_get_grid (self)),
      PIENA_RECT (
          0,
          (int) -(piena_element_view_get_height (self, element) * piena_element_view_get_grid (self)->rise),
          1, 1));

  box = piena_rect_union (
      box, piena_test_figure_get_box (piena_element_view_get_grid (self), element, self->figure));
  return PIENA_RECT (box.x + (int) anchor.x, box.y + (int) anchor.y, box.width, box.height);
}

void
piena_element_view_refresh (PienaElementView *self, PienaPage *page)
{
  g_set_object (&self->page, page);
  piena_test_figure_prepare (piena_page_get_art (page), piena_element_view_get_grid (self));
  gtk_widget_queue_draw (GTK_WIDGET (self));

  const PienaElement *element = piena_element_view_get_element (self);
  if (!element)
    return;

  PienaTile tile = g_array_index (piena_editor_get_tiles (piena_page_get_editor (page)), PienaTile, 0);
  if (tile != self->tile)
    {
      self->tile = tile;
      self->zoom = 0;
      self->shape = -1;
      piena_element_view_set_shape_tool (self, self->shape_tool);
      self->pan = PIENA_POINT (0, 0);
      self->box = (PienaRect){ 0 };
      self->cell = PIENA_CELL (0, 0);
      self->figure = PIENA_SPOT (0.4, element->footprint.na + 0.6);
    }
  piena_element_view_set_cell (self, self->cell);

  PienaRect needed = measure (self), both = piena_rect_union (needed, self->box);
  if (both.width > self->box.width || both.height > self->box.height)
    self->box = piena_rect_grow (needed, piena_element_view_get_grid (self)->cell_height / 3);
}

PienaCell
piena_element_view_get_cell (PienaElementView *self)
{
  return self->cell;
}

void
piena_element_view_set_cell (PienaElementView *self, PienaCell cell)
{
  PienaCell footprint = piena_element_get_footprint (piena_element_view_get_element (self), 0);

  self->cell = PIENA_CELL (CLAMP (cell.pie, 0, footprint.pie - 1), CLAMP (cell.na, 0, footprint.na - 1));
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
piena_element_view_finalize (GObject *object)
{
  g_clear_object (&PIENA_ELEMENT_VIEW (object)->page);
  g_clear_pointer (&PIENA_ELEMENT_VIEW (object)->sketch, g_array_unref);
  G_OBJECT_CLASS (piena_element_view_parent_class)->finalize (object);
}

static void
piena_element_view_class_init (PienaElementViewClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = piena_element_view_finalize;
  g_signal_new ("cell-chosen", PIENA_TYPE_ELEMENT_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);
}

static void
piena_element_view_init (PienaElementView *self)
{
  piena_element_view_set_up_input (self);
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self), draw, NULL, NULL);
}

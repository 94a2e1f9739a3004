#include "ui/art/drawing.h"

#include "model/placement.h"
#include "render/art/pixel-scan.h"
#include "ui/widgets/prompts.h"

#include <math.h>

#define CHECK_SIZE 8
#define HANDLE_RADIUS 6

/* Cairo's good filter reads every pixel, which takes too long past this many. */
#define MANY_PIXELS 4e6

void
piena_drawing_set_colour (cairo_t *cr, guint32 colour, double opacity)
{
  cairo_set_source_rgba (cr, (colour >> 16 & 0xff) / 255.0, (colour >> 8 & 0xff) / 255.0,
                         (colour & 0xff) / 255.0, opacity);
}

void
piena_drawing_checkerboard (cairo_t *cr, GtkWidget *widget)
{
  gboolean dark = piena_widget_is_dark (widget);
  g_autoptr (cairo_surface_t) tile =
      cairo_image_surface_create (CAIRO_FORMAT_RGB24, 2 * CHECK_SIZE, 2 * CHECK_SIZE);
  g_autoptr (cairo_t) squares = cairo_create (tile);

  piena_drawing_set_colour (squares, dark ? 0x404044 : 0xf2f2f2, 1);
  cairo_paint (squares);
  piena_drawing_set_colour (squares, dark ? 0x38383c : 0xe4e4e4, 1);
  cairo_rectangle (squares, 0, 0, CHECK_SIZE, CHECK_SIZE);
  cairo_rectangle (squares, CHECK_SIZE, CHECK_SIZE, CHECK_SIZE, CHECK_SIZE);
  cairo_fill (squares);

  cairo_set_source_surface (cr, tile, 0, 0);
  cairo_pattern_set_extend (cairo_get_source (cr), CAIRO_EXTEND_REPEAT);
  cairo_paint (cr);
}

void
piena_drawing_line_to (cairo_t *cr, const PienaGrid *grid, PienaSpot spot, double z)
{
  PienaPoint point = piena_grid_project (grid, spot, z);

  cairo_line_to (cr, point.x, point.y);
}

void
piena_drawing_trace_area (cairo_t *cr, const PienaGrid *grid, PienaArea area, double z)
{
  cairo_new_sub_path (cr);
  piena_drawing_line_to (cr, grid, PIENA_SPOT (area.pie, area.na), z);
  piena_drawing_line_to (cr, grid, PIENA_SPOT (area.pie + area.n_pie, area.na), z);
  piena_drawing_line_to (cr, grid, PIENA_SPOT (area.pie + area.n_pie, area.na + area.n_na), z);
  piena_drawing_line_to (cr, grid, PIENA_SPOT (area.pie, area.na + area.n_na), z);
  cairo_close_path (cr);
}

static double
get_zoom (cairo_t *cr)
{
  cairo_matrix_t matrix;

  cairo_get_matrix (cr, &matrix);
  return matrix.xx;
}

void
piena_drawing_stroke (cairo_t *cr, double width)
{
  cairo_set_line_width (cr, width / get_zoom (cr));
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  cairo_stroke (cr);
}

void
piena_drawing_footprint (cairo_t *cr, const PienaGrid *grid, const PienaElement *element, double fill)
{
  PienaArea area = { 0, 0, element->footprint.pie, element->footprint.na };

  PIENA_FOR_CELLS (cell, area)
    {
      guint32 colour = (element->edges ? !piena_element_collides (element, 0, cell)
                                       : piena_element_is_passable (element, 0, cell))
                           ? PIENA_OPEN_COLOUR
                           : PIENA_BLOCKED_COLOUR;

      piena_drawing_trace_area (cr, grid, PIENA_AREA (cell.pie, cell.na, 1, 1), 0);
      piena_drawing_set_colour (cr, colour, fill);
      cairo_fill_preserve (cr);
      piena_drawing_set_colour (cr, colour, 0.8);
      piena_drawing_stroke (cr, 1);
    }
}

void
piena_drawing_handle (cairo_t *cr, PienaPoint point, guint32 colour)
{
  cairo_new_path (cr);
  cairo_arc (cr, point.x, point.y, HANDLE_RADIUS / get_zoom (cr), 0, 2 * G_PI);
  piena_drawing_set_colour (cr, colour, 1);
  cairo_fill_preserve (cr);
  cairo_set_source_rgb (cr, 1, 1, 1);
  piena_drawing_stroke (cr, 1.5);
}

void
piena_drawing_surface (cairo_t *cr, cairo_surface_t *surface)
{
  double pixels = (double) cairo_image_surface_get_width (surface) * cairo_image_surface_get_height (surface);

  cairo_set_source_surface (cr, surface, 0, 0);
  if (get_zoom (cr) >= 1 || pixels > MANY_PIXELS)
    cairo_pattern_set_filter (cairo_get_source (cr), CAIRO_FILTER_NEAREST);
  cairo_paint (cr);
}

cairo_matrix_t
piena_drawing_fit (PienaRect box, double width, double height, double max_zoom)
{
  double zoom =
      fmin (max_zoom, fmin (fmax (1, width) / MAX (1, box.width), fmax (1, height) / MAX (1, box.height)));

  zoom = zoom > 1 ? floor (zoom) : zoom;
  return (cairo_matrix_t){ .xx = zoom,
                           .yy = zoom,
                           .x0 = round (width / 2 - (box.x + box.width / 2.0) * zoom),
                           .y0 = round (height / 2 - (box.y + box.height / 2.0) * zoom) };
}

PienaPoint
piena_drawing_get_picture_size (PienaArt *art, const PienaElement *element, const PienaGrid *grid)
{
  PienaRect part = piena_art_get_part (art, element, grid);

  return PIENA_POINT (part.width, part.height);
}

PienaRect
piena_drawing_get_bounds (PienaArt *art, const PienaElement *element, const PienaGrid *grid)
{
  PienaRect where;
  g_autoptr (cairo_surface_t) surface =
      piena_art_dup_pixels (art, element->image, element->rect, element, grid, &where);
  PienaPixels whole = piena_pixels_of_surface (surface), part = piena_pixels_crop (&whole, where);
  PienaRect visible = piena_pixels_get_bounds (&part, PIENA_FAINT_ALPHA);
  PienaPlacement placement =
      piena_placement_of_tile (element, 0, grid, PIENA_POINT (where.width, where.height));
  PienaRect picture =
      piena_rect_between (piena_placement_apply (&placement, PIENA_POINT (visible.x, visible.y)),
                          piena_placement_apply (&placement, PIENA_POINT (visible.x + visible.width,
                                                                          visible.y + visible.height)));

  return piena_rect_union (picture, piena_grid_area_bounds (grid, PIENA_AREA (0, 0, element->footprint.pie,
                                                                              element->footprint.na)));
}

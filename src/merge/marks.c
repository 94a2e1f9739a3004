#include "merge/marks.h"

#include "edit/objects/objects.h"

#include <math.h>

#define MAX_EXCERPT_SCALE 2

void
piena_marks_add_run (GArray *marks, PienaMap *map, PienaLayer *layer, PienaArea run)
{
  PienaLayerEffect effect = layer ? piena_layer_get_effect (layer) : (PienaLayerEffect){ 0 };

  PIENA_FOR_CELLS (cell, run)
    {
      PienaChangeMark mark = { PIENA_AREA (cell.pie, cell.na, 1, 1),
                               effect.level + piena_map_get_level (map, cell), effect.offset };
      PienaChangeMark *last = marks->len ? &g_array_index (marks, PienaChangeMark, marks->len - 1) : NULL;

      if (last && last->level == mark.level && last->area.na == cell.na
          && last->area.pie + last->area.n_pie == cell.pie)
        last->area.n_pie++;
      else
        g_array_append_val (marks, mark);
    }
}

void
piena_marks_add_object (GArray *marks, PienaMap *map, guint id)
{
  const PienaObject *object = map ? piena_map_get_object (map, id) : NULL;

  if (!object)
    return;

  PienaChangeMark mark = { piena_map_get_object_area (map, object), piena_map_get_object_level (map, object),
                           piena_layer_get_effect (piena_map_get_layer (map, object->layer)).offset };
  g_array_append_val (marks, mark);
}

/* Clockwise from the top. */
static void
get_corners (const PienaChangeMark *mark, const PienaGrid *grid, PienaPoint *corners)
{
  for (int i = 0; i < 4; i++)
    {
      PienaSpot spot = { mark->area.pie + (i == 1 || i == 2 ? mark->area.n_pie : 0),
                         mark->area.na + (i >= 2 ? mark->area.n_na : 0) };
      PienaPoint point = piena_grid_project (grid, spot, mark->level);

      corners[i] = PIENA_POINT (point.x + mark->offset.x, point.y + mark->offset.y);
    }
}

PienaRect
piena_marks_get_bounds (const GArray *marks, const PienaGrid *grid)
{
  PienaRect bounds = { 0 };
  PienaPoint corners[4];

  for (guint i = 0; i < marks->len; i++)
    {
      get_corners (&g_array_index (marks, PienaChangeMark, i), grid, corners);
      bounds = piena_rect_union (bounds, piena_rect_between (PIENA_POINT (corners[3].x, corners[0].y),
                                                             PIENA_POINT (corners[1].x, corners[2].y)));
    }
  return bounds;
}

static void
set_colour (cairo_t *cr, guint32 colour, double alpha)
{
  cairo_set_source_rgba (cr, (colour >> 16 & 0xff) / 255.0, (colour >> 8 & 0xff) / 255.0,
                         (colour & 0xff) / 255.0, alpha);
}

/* Adds the marks that show to the path. Returns the width of one pixel of the surface. */
static double
trace_marks (const GArray *marks, cairo_t *cr, const PienaGrid *grid)
{
  double left, top, right, bottom, pixel = 1, unused = 0;
  PienaPoint corners[4];

  cairo_clip_extents (cr, &left, &top, &right, &bottom);
  cairo_device_to_user_distance (cr, &pixel, &unused);
  for (guint i = 0; i < marks->len; i++)
    {
      get_corners (&g_array_index (marks, PienaChangeMark, i), grid, corners);
      if (corners[1].x < left || corners[3].x > right || corners[2].y < top || corners[0].y > bottom)
        continue;
      cairo_new_sub_path (cr);
      for (int j = 0; j < 4; j++)
        cairo_line_to (cr, corners[j].x, corners[j].y);
      cairo_close_path (cr);
    }
  return pixel;
}

void
piena_marks_outline (const GArray *marks, cairo_t *cr, const PienaGrid *grid, guint32 colour)
{
  cairo_set_line_width (cr, trace_marks (marks, cr, grid));
  set_colour (cr, colour, 1);
  cairo_stroke (cr);
}

void
piena_marks_draw (const GArray *marks, cairo_t *cr, const PienaGrid *grid, guint32 colour,
                  gboolean is_current)
{
  double pixel = trace_marks (marks, cr, grid);

  if (!cairo_has_current_point (cr))
    return;
  set_colour (cr, colour, 0.18);
  cairo_fill_preserve (cr);
  set_colour (cr, 0, 0.6);
  cairo_set_line_width (cr, (is_current ? 5 : 3) * pixel);
  cairo_stroke_preserve (cr);
  set_colour (cr, colour, 1);
  cairo_set_line_width (cr, (is_current ? 3 : 1.5) * pixel);
  cairo_stroke (cr);
}

cairo_surface_t *
piena_draw_excerpt (PienaScene *scene, PienaRect rect, int width, int height, cairo_t **cr)
{
  double scale = MIN ((double) width / MAX (rect.width, 1), (double) height / MAX (rect.height, 1));
  PienaView view = { .width = width, .height = height, .scale = MIN (scale, MAX_EXCERPT_SCALE) };
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, width, height);

  view.left = llround ((rect.x + rect.width / 2.0) * view.scale - width / 2.0);
  view.top = llround ((rect.y + rect.height / 2.0) * view.scale - height / 2.0);
  piena_scene_set_display_options (scene, &(PienaDisplayOptions){ .shapes = TRUE });
  piena_scene_draw (scene, surface, &view);
  cairo_surface_mark_dirty (surface);
  *cr = cairo_create (surface);
  cairo_translate (*cr, (double) -view.left, (double) -view.top);
  cairo_scale (*cr, view.scale, view.scale);
  return surface;
}

#include "ui/logic/drawing.h"

#include <pango/pangocairo.h>

#define RIM 0xb0101418u

void
piena_use_widget_pixels (cairo_t *cr, PienaCanvas *canvas)
{
  PienaPoint corner = piena_canvas_to_map (canvas, 0, 0);

  cairo_translate (cr, corner.x, corner.y);
  cairo_scale (cr, 1 / piena_canvas_get_zoom (canvas), 1 / piena_canvas_get_zoom (canvas));
}

void
piena_set_source_colour (cairo_t *cr, guint32 colour)
{
  cairo_set_source_rgba (cr, (colour >> 16 & 255) / 255.0, (colour >> 8 & 255) / 255.0,
                         (colour & 255) / 255.0, (colour >> 24) / 255.0);
}

void
piena_stroke_rimmed (cairo_t *cr, guint32 colour, double width)
{
  cairo_set_line_cap (cr, CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  piena_set_source_colour (cr, RIM);
  cairo_set_line_width (cr, 2 * width);
  cairo_stroke_preserve (cr);
  piena_set_source_colour (cr, colour);
  cairo_set_line_width (cr, width);
  cairo_stroke (cr);
}

static PangoLayout *
lay_out (cairo_t *cr, const char *text, double size)
{
  PangoLayout *layout = pango_cairo_create_layout (cr);
  g_autoptr (PangoFontDescription) font = pango_font_description_from_string ("Sans Bold");

  pango_font_description_set_absolute_size (font, size * PANGO_SCALE);
  pango_layout_set_font_description (layout, font);
  pango_layout_set_single_paragraph_mode (layout, TRUE);
  pango_layout_set_text (layout, text, -1);
  return layout;
}

int
piena_measure_rimmed_text (cairo_t *cr, const char *text, double size)
{
  g_autoptr (PangoLayout) layout = lay_out (cr, text, size);
  int width;

  pango_layout_get_pixel_size (layout, &width, NULL);
  return width;
}

void
piena_draw_rimmed_text (cairo_t *cr, const char *text, double size, double align)
{
  g_autoptr (PangoLayout) layout = lay_out (cr, text, size);
  int width, height;

  pango_layout_get_pixel_size (layout, &width, &height);
  cairo_move_to (cr, -width * align, -height / 2.0);
  pango_cairo_layout_path (cr, layout);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  cairo_set_line_width (cr, size / 4);
  piena_set_source_colour (cr, RIM);
  cairo_stroke_preserve (cr);
  cairo_set_source_rgb (cr, 1, 1, 1);
  cairo_fill (cr);
}

static void
trace (cairo_t *cr, const PienaGrid *grid, const PienaSpot *corners, guint n_corners, double level)
{
  cairo_new_sub_path (cr);
  for (guint i = 0; i < n_corners; i++)
    {
      PienaPoint point = piena_grid_project (grid, corners[i], level);
      cairo_line_to (cr, point.x, point.y);
    }
}

void
piena_trace_cell (cairo_t *cr, const PienaGrid *grid, PienaCell cell, double level)
{
  PienaSpot corners[] = {
    { cell.pie, cell.na }, { cell.pie + 1, cell.na }, { cell.pie + 1, cell.na + 1 }, { cell.pie, cell.na + 1 }
  };

  trace (cr, grid, corners, G_N_ELEMENTS (corners), level);
  cairo_close_path (cr);
}

void
piena_trace_object (cairo_t *cr, PienaMap *map, const PienaObject *object, double level)
{
  const PienaGrid *grid = piena_map_get_grid (map);
  g_autoptr (GArray) corners =
      piena_object_get_outline (object, piena_map_get_element (map, object->tile), grid);
  PienaPoint offset = piena_layer_get_effect (piena_map_get_layer (map, object->layer)).offset;

  cairo_save (cr);
  cairo_translate (cr, offset.x, offset.y);
  if (corners->len == 1)
    piena_trace_cell (cr, grid, piena_object_get_cell (object), level);
  else
    {
      trace (cr, grid, &g_array_index (corners, PienaSpot, 0), corners->len, level);
      if (object->tile || object->figure != PIENA_FIGURE_POLYLINE)
        cairo_close_path (cr);
    }
  cairo_restore (cr);
}

void
piena_fill_picture (cairo_t *cr, PienaScene *scene, const PienaObject *object, guint32 colour)
{
  PienaMap *map = piena_scene_get_map (scene);
  const PienaGrid *grid = piena_map_get_grid (map);
  const PienaElement *element = piena_map_get_element (map, object->tile);
  PienaRect box = piena_scene_get_object_bounds (scene, object);
  PienaPoint origin = piena_grid_project (grid, object->at, piena_map_get_object_level (map, object));
  PienaPoint shift = piena_layer_get_effect (piena_map_get_layer (map, object->layer)).offset;

  cairo_save (cr);
  cairo_rectangle (cr, box.x, box.y, box.width, box.height);
  cairo_clip (cr);
  cairo_push_group (cr);
  cairo_set_operator (cr, CAIRO_OPERATOR_OVER);
  cairo_translate (cr, origin.x + shift.x + object->offset.x, origin.y + shift.y + object->offset.y);
  cairo_rotate (cr, object->rotation * G_PI / 180);
  cairo_scale (cr, object->scale.x ?: 1, object->scale.y ?: 1);
  piena_art_draw_element (piena_scene_get_art (scene), cr, element, object->tile & PIENA_FLIPS, grid);

  cairo_pattern_t *shape = cairo_pop_group (cr);
  piena_set_source_colour (cr, colour);
  cairo_mask (cr, shape);
  cairo_pattern_destroy (shape);
  cairo_restore (cr);
}

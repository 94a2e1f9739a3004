#include "ui/element-editor/test-figure.h"

#include "ui/art/drawing.h"

#include <math.h>

static PienaPoint
figure_size (const PienaGrid *grid)
{
  double width = 2 * ceil (grid->cell_width * 0.18);

  return PIENA_POINT (width, ceil (width * 2.1));
}

static double
figure_level (const PienaElement *element, PienaSpot feet)
{
  PienaCell cell = piena_spot_cell (feet);
  gboolean within =
      piena_area_contains (PIENA_AREA (0, 0, element->footprint.pie, element->footprint.na), cell);

  return within ? fmax (0, piena_element_get_top (element, 0, cell)) : 0;
}

static cairo_surface_t *
paint_figure (PienaPoint size)
{
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, (int) size.x, (int) size.y);
  g_autoptr (cairo_t) cr = cairo_create (surface);

  cairo_scale (cr, size.x / 20, size.y / 42);
  cairo_move_to (cr, 1, 38);
  cairo_curve_to (cr, 1, 8, 19, 8, 19, 38);
  cairo_curve_to (cr, 19, 42, 1, 42, 1, 38);
  cairo_new_sub_path (cr);
  cairo_arc (cr, 10, 8.5, 7, 0, 2 * G_PI);
  piena_drawing_set_colour (cr, 0x9141ac, 1);
  cairo_fill_preserve (cr);
  cairo_set_source_rgb (cr, 0.86, 0.75, 0.93);
  cairo_set_line_width (cr, 1);
  cairo_stroke (cr);
  return surface;
}

static PienaElement *
make_figure (PienaArt *art, const PienaGrid *grid, guint id)
{
  static const char name[] = "figure";
  g_autoptr (PienaImage) image = piena_image_new (NULL);
  PienaElement *figure = piena_element_new (id, image);
  PienaPoint size = figure_size (grid);

  /* The bytes only name the pixels, which the art is given once. */
  image->data = g_bytes_new_static (name, sizeof name);
  g_autoptr (cairo_surface_t) known = piena_art_dup_surface (art, image, NULL);
  if (!known)
    {
      g_autoptr (cairo_surface_t) surface = paint_figure (size);
      piena_art_set_surface (art, image, surface);
    }
  figure->kind = g_strdup ("character");
  figure->has_anchor = TRUE;
  figure->anchor = PIENA_POINT (size.x / 2, round (0.92 * size.y - grid->cell_height / 2.0));
  return figure;
}

void
piena_test_figure_prepare (PienaArt *art, const PienaGrid *grid)
{
  g_object_unref (make_figure (art, grid, 0));
}

static void
stand (PienaMap *map, PienaLayer *layer, PienaTile tile, PienaSpot at, double z)
{
  PienaObject *object = piena_object_new ();

  object->tile = tile;
  object->at = at;
  object->z = z;
  piena_map_add_object (map, layer, object);
}

void
piena_test_figure_draw (PienaArt *art, const PienaGrid *grid, const PienaElement *element, PienaSpot feet,
                        cairo_surface_t *target, const PienaView *view)
{
  PienaGrid endless = {
    grid->cell_width, grid->cell_height, grid->rise, PIENA_SHAPE_INFINITE, PIENA_STAGGER_NONE, 1, 1
  };
  g_autoptr (PienaMap) map = piena_map_new (&endless);
  g_autoptr (PienaPalette) palette = piena_palette_new ("a", NULL);
  PienaLayer *layer = piena_map_add_layer (map, NULL, PIENA_LAYER_OBJECTS, "");
  PienaElement *still = piena_element_copy (element);

  still->id = 0;
  g_clear_pointer (&still->frames, g_array_unref);
  piena_palette_put (palette, still);
  piena_palette_put (palette, make_figure (art, grid, 1));
  piena_map_insert_palette (map, -1, palette);
  piena_layer_get_info (layer)->sort = PIENA_SORT_DEPTH;
  stand (map, layer, piena_tile_make (piena_palette_get_slot (palette), 0), PIENA_SPOT (0, 0), 0);
  stand (map, layer, piena_tile_make (piena_palette_get_slot (palette), 1),
         PIENA_SPOT (feet.pie - 0.5, feet.na - 0.5), figure_level (element, feet));

  g_autoptr (PienaScene) scene = piena_scene_new (map, art);
  piena_scene_draw (scene, target, view);
}

PienaRect
piena_test_figure_get_box (const PienaGrid *grid, const PienaElement *element, PienaSpot feet)
{
  PienaPoint size = figure_size (grid), at = piena_grid_project (grid, feet, figure_level (element, feet));

  return piena_rect_between (PIENA_POINT (at.x - size.x / 2, at.y - 0.92 * size.y),
                             PIENA_POINT (at.x + size.x / 2, at.y + 0.08 * size.y));
}

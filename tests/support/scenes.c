#include "support/scenes.h"

#include "render/paint/painter.h"

#include <math.h>

Set *
set_new (PienaMap *map)
{
  Set *set = g_new0 (Set, 1);

  set->map = map;
  set->grid = piena_map_get_grid (map);
  set->art = piena_art_new ();
  set->scene = piena_scene_new (map, set->art);
  set->history = piena_history_new (map);
  set->ground = piena_map_get_layer (map, 1);
  set->things = piena_map_get_layer (map, 2);
  return set;
}

void
set_free (Set *set)
{
  g_object_unref (set->history);
  g_object_unref (set->scene);
  g_object_unref (set->art);
  g_object_unref (set->map);
  g_free (set);
}

PienaImage *
set_add_image (Set *set, cairo_surface_t *surface)
{
  static int count;
  g_autofree char *uri = g_strdup_printf ("resource:///picture-%d.png", count++);
  g_autoptr (GFile) file = g_file_new_for_uri (uri);
  PienaImage *image = piena_image_new (file);

  cairo_surface_mark_dirty (surface);
  piena_art_set_surface (set->art, image, surface);
  cairo_surface_destroy (surface);
  return image;
}

PienaTile
set_add_picture (Set *set, cairo_surface_t *surface)
{
  PienaTile tile = fixture_add_element (set->map, 1, 1, -1);

  piena_map_get_element (set->map, tile)->image = set_add_image (set, surface);
  return tile;
}

double
box_find_entry (const PienaGrid *grid, PienaPoint point, PienaSpot at, PienaCell footprint, double base,
                double top)
{
  PienaSpot ground = piena_grid_unproject (grid, point, 0);
  double levels_a_cell = grid->cell_height / grid->rise;
  double entry = fmin (
      top, levels_a_cell * fmin (at.pie + footprint.pie - ground.pie, at.na + footprint.na - ground.na));
  double exit = fmax (base, levels_a_cell * fmax (at.pie - ground.pie, at.na - ground.na));

  return entry >= exit ? entry : -INFINITY;
}

PienaTile
set_add_box (Set *set, int n_pie, int n_na, double height, guint32 colour)
{
  const PienaGrid *grid = set->grid;
  PienaPoint anchor = { ceil (n_na * grid->cell_width / 2.0), ceil (height * grid->rise) };
  cairo_surface_t *surface =
      picture_new ((int) ceil (anchor.x + n_pie * grid->cell_width / 2.0),
                   (int) ceil (anchor.y + (n_pie + n_na) * grid->cell_height / 2.0), 0);
  PienaPixels pixels = piena_pixels_of_surface (surface);

  for (int y = 0; y < pixels.height; y++)
    for (int x = 0; x < pixels.width; x++)
      if (isfinite (box_find_entry (grid, PIENA_POINT (x + 0.5 - anchor.x, y + 0.5 - anchor.y),
                                    PIENA_SPOT (0, 0), PIENA_CELL (n_pie, n_na), 0, height)))
        piena_pixels_row (&pixels, y)[x] = colour;

  PienaTile tile = fixture_add_element (set->map, n_pie, n_na, height);
  PienaElement *element = piena_map_get_element (set->map, tile);
  element->image = set_add_image (set, surface);
  element->has_anchor = TRUE;
  element->anchor = anchor;
  return tile;
}

void
set_fill (Set *set, PienaLayer *layer, PienaTile tile)
{
  PienaArea area = piena_grid_get_area (set->grid);

  PIENA_FOR_CELLS (cell, area)
    if (piena_grid_contains (set->grid, cell))
      piena_map_set_cell (set->map, layer, cell, tile);
}

PienaObject *
set_add_object (Set *set, PienaTile tile, double pie, double na)
{
  return piena_map_get_object (set->map, fixture_add_object (set->map, tile, pie, na));
}

cairo_surface_t *
set_draw_afresh (Set *set, const PienaView *view)
{
  g_autoptr (PienaMap) copy = piena_map_copy (set->map);
  g_autoptr (PienaScene) scene = piena_scene_new (copy, set->art);

  piena_scene_set_display_options (scene, piena_scene_get_display_options (set->scene));
  return picture_of_scene (scene, view);
}

guint32
set_colour_at (Set *set, int x, int y)
{
  g_autoptr (cairo_surface_t) picture = picture_of_scene (set->scene, &(PienaView){ x, y, 1, 1, 1 });

  return *picture_at (picture, 0, 0);
}

cairo_surface_t *
picture_new (int width, int height, guint32 colour)
{
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, width, height);
  PienaPixels pixels = piena_pixels_of_surface (surface);

  piena_pixels_fill (&pixels, colour);
  cairo_surface_mark_dirty (surface);
  return surface;
}

cairo_surface_t *
picture_new_noise (int width, int height, GRand *random)
{
  cairo_surface_t *surface = picture_new (width, height, 0);
  guint32 *pixels = picture_at (surface, 0, 0);

  for (int i = 0; i < width * height; i++)
    {
      guint32 colour = g_rand_int (random);

      pixels[i] = colour % 5 == 0   ? 0
                  : colour % 5 == 1 ? piena_pixel_premultiply (colour)
                                    : colour | 0xff000000u;
    }
  return surface;
}

cairo_surface_t *
picture_of_scene (PienaScene *scene, const PienaView *view)
{
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, view->width, view->height);

  piena_scene_draw (scene, surface, view);
  return surface;
}

void
draw_with_actors_afresh (PienaScene *scene, cairo_surface_t *target, const PienaView *view,
                         const PienaActorList *actors)
{
  const PienaSceneState *state = piena_scene_prepare (scene);
  g_autoptr (GArray) placed = piena_actors_place (actors, state, view);
  PienaPixels pixels = piena_pixels_of_surface (target);

  piena_paint (state, &pixels, view,
               &(PienaPaintOptions){ .parts = PIENA_PART_ALL,
                                     .background = actors->background,
                                     .actors = (const PienaPlacedActor *) placed->data,
                                     .n_actors = placed->len });
  cairo_surface_mark_dirty (target);
}

int
colour_distance (guint32 a, guint32 b)
{
  int distance = 0;

  for (int shift = 0; shift < 32; shift += 8)
    distance = MAX (distance, ABS ((int) (a >> shift & 0xff) - (int) (b >> shift & 0xff)));
  return distance;
}

void
assert_picture_within (cairo_surface_t *part, cairo_surface_t *whole, int x, int y, int tolerance)
{
  PienaPixels got = piena_pixels_of_surface (part), all = piena_pixels_of_surface (whole);
  PienaPixels wanted = piena_pixels_crop (&all, PIENA_RECT (x, y, got.width, got.height));

  g_assert_cmpint (wanted.width, ==, got.width);
  g_assert_cmpint (wanted.height, ==, got.height);
  for (int row = 0; row < got.height; row++)
    {
      const guint32 *a = piena_pixels_row (&got, row), *b = piena_pixels_row (&wanted, row);
      gboolean same = memcmp (a, b, (gsize) got.width * 4) == 0;

      for (int column = 0; !same && column < got.width; column++)
        if (colour_distance (a[column], b[column]) > tolerance)
          g_error ("Pixel %d, %d is %08x and not %08x", column, row, a[column], b[column]);
    }
}

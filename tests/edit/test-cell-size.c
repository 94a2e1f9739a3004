/* Changing the size of the cells. */
#include "edit/map/background.h"
#include "edit/map/cell-size.h"
#include "support/asserts.h"
#include "support/fixtures.h"
#include "support/links.h"

/* A painting under a road across the middle, a marker, an area and a reference to a cell of the road. */
static PienaMap *
make_painted (PienaShape shape, PienaCell *road)
{
  PienaMap *map = fixture_map_new (shape, 20, 40);
  g_autoptr (PienaImage) image = piena_image_new (NULL);

  image->data = g_bytes_new_static ("x", 1);

  g_autoptr (PienaLayer) painting = piena_background_new (image, "Painting", PIENA_POINT (0, 16));
  PienaCells *walk = piena_layer_get_cells (piena_map_add_layer (map, NULL, PIENA_LAYER_WALK, "Paths"));
  piena_layer_insert (piena_map_get_root (map), -1, painting);
  *road = piena_stagger_cell (piena_map_get_grid (map)->stagger, (PienaIndex){ 10, 20 });

  PienaArea block = piena_area_grow (piena_area_between (*road, *road), 2);
  PIENA_FOR_CELLS (cell, block)
    piena_cells_set (walk, cell, PIENA_WALK_GROUND);
  piena_properties_set (&piena_map_get_info (map)->properties, "camp", link_cell ("camp", *road));
  fixture_add_object (map, 0, road->pie, road->na);

  PienaObject *area =
      piena_map_get_object (map, fixture_add_object (map, fixture_add_element (map, 1, 1, 1), 0, 0));
  PienaObject *figure = piena_object_copy (area);
  figure->id = 0;
  figure->tile = 0;
  figure->figure = PIENA_FIGURE_AREA;
  figure->at = piena_cell_spot (*road);
  figure->size = PIENA_SPOT (3, 2);
  piena_map_add_object (map, piena_map_get_layer (map, 2), figure);
  return map;
}

static PienaPoint
to_painting (PienaMap *map, PienaSpot spot)
{
  return piena_background_to_picture (piena_map_get_layer (map, 4),
                                      piena_grid_project (piena_map_get_grid (map), spot, 0));
}

static PienaCell
cell_on_painting (PienaMap *map, PienaPoint pixel)
{
  return piena_grid_cell_at (piena_map_get_grid (map),
                             piena_background_to_map (piena_map_get_layer (map, 4), pixel));
}

/* The pixels of the painting under the far corner of the area, and under the foot of the picture. */
static void
find_pixels (PienaMap *map, PienaPoint *pixels)
{
  g_autoptr (GArray) outline =
      piena_object_get_outline (piena_map_get_object (map, 3), NULL, piena_map_get_grid (map));
  PienaSpot at = piena_map_get_object (map, 2)->at;

  pixels[0] = to_painting (map, g_array_index (outline, PienaSpot, 2));
  pixels[1] = to_painting (map, PIENA_SPOT (at.pie + 1, at.na + 1));
}

static void
change_painted (PienaShape shape, int width, int height)
{
  PienaCell road;
  g_autoptr (PienaMap) map = make_painted (shape, &road), before = piena_map_copy (map);
  g_autoptr (PienaHistory) history = piena_history_new (map);
  const PienaCells *walk = piena_layer_get_cells (piena_map_get_layer (map, 3));
  PienaPoint old[2], now[2];

  piena_history_begin (history, "Cell Size");
  g_assert_true (piena_edit_set_cell_size (history, width, height, NULL));
  piena_history_commit (history);

  PienaCell middle =
      cell_on_painting (map, to_painting (before, PIENA_SPOT (road.pie + 0.51, road.na + 0.51)));
  assert_same (piena_object_get_cell (piena_map_get_object (map, 1)), middle);
  assert_same (piena_properties_find (piena_map_get_info (map)->properties, "camp")->cell, middle);
  g_assert_cmpuint (piena_cells_get (walk, middle), ==, PIENA_WALK_GROUND);
  g_assert_cmpfloat_with_epsilon ((double) piena_cells_count (walk) * width * height / (25 * 64 * 32), 1,
                                  0.45);
  find_pixels (before, old);
  find_pixels (map, now);
  for (int i = 0; i < 2; i++)
    g_assert_cmpfloat (hypot (now[i].x - old[i].x, now[i].y - old[i].y), <, 0.1);

  /* What lay under a cell's centre still lies on the map. */
  PienaArea all = piena_grid_get_area (piena_map_get_grid (before));
  PIENA_FOR_CELLS (cell, all)
    {
      PienaPoint pixel = to_painting (before, PIENA_SPOT (cell.pie + 0.5, cell.na + 0.5));

      if (piena_grid_contains (piena_map_get_grid (before), cell)
          && (shape == PIENA_SHAPE_DIAMOND
              || (pixel.x > 0 && pixel.y > 0 && pixel.x < 19.5 * 64 && pixel.y < 19.5 * 32)))
        g_assert_true (piena_grid_contains (piena_map_get_grid (map), cell_on_painting (map, pixel)));
    }
}

static void
test_a_painted_map_keeps_its_pixels (void)
{
  static const int sizes[][2] = { { 32, 16 }, { 128, 64 }, { 50, 40 } };

  for (guint i = 0; i < G_N_ELEMENTS (sizes); i++)
    {
      change_painted (PIENA_SHAPE_STAGGERED, sizes[i][0], sizes[i][1]);
      change_painted (PIENA_SHAPE_DIAMOND, sizes[i][0], sizes[i][1]);
    }
}

static void
test_a_map_of_tiles_keeps_its_cells (void)
{
  g_autoptr (PienaMap) map = fixture_map_new (PIENA_SHAPE_DIAMOND, 8, 8);
  g_autoptr (PienaHistory) history = piena_history_new (map);
  guint id = fixture_add_object (map, 0, 3, 4);

  piena_history_begin (history, "Cell Size");
  g_assert_true (piena_edit_set_cell_size (history, 128, 64, NULL));
  piena_history_commit (history);
  g_assert_cmpint (piena_map_get_grid (map)->width, ==, 8);
  g_assert_cmpfloat (piena_map_get_grid (map)->rise, ==, 32);
  assert_cell (piena_object_get_cell (piena_map_get_object (map, id)), 3, 4);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/cell-size/a-painted-map-keeps-its-pixels", test_a_painted_map_keeps_its_pixels);
  g_test_add_func ("/cell-size/a-map-of-tiles-keeps-its-cells", test_a_map_of_tiles_keeps_its_cells);
  return g_test_run ();
}

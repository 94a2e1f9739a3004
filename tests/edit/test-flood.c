#include "edit/cells/flood.h"
#include "edit/cells/mix.h"
#include "support/fixtures.h"

/* One cell at a time. */
static PienaCells *
flood_slowly (PienaLayer *layer, PienaCell start)
{
  static const PienaCell steps[] = { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } };
  const PienaCells *cells = piena_layer_get_cells (layer);
  g_autoptr (GArray) queue = g_array_append_val (g_array_new (FALSE, FALSE, sizeof (PienaCell)), start);
  PienaCells *region = piena_cells_new ();

  for (guint i = 0; i < queue->len; i++)
    {
      PienaCell cell = g_array_index (queue, PienaCell, i);

      if (piena_cells_get (region, cell) || piena_cells_get (cells, cell) != piena_cells_get (cells, start)
          || !piena_grid_contains (piena_map_get_grid (piena_layer_get_map (layer)), cell))
        continue;
      piena_cells_set (region, cell, 1);
      for (guint j = 0; j < G_N_ELEMENTS (steps); j++)
        g_array_append_vals (queue, &PIENA_CELL (cell.pie + steps[j].pie, cell.na + steps[j].na), 1);
    }
  return region;
}

static void
test_floods_of_random_mazes_equal_a_plain_search (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (7);

  for (int round = 0; round < 24; round++)
    {
      g_autoptr (PienaMap) map =
          fixture_map_new (round % 2 ? PIENA_SHAPE_STAGGERED : PIENA_SHAPE_DIAMOND, 70, 100);
      PienaLayer *layer = piena_map_get_layer (map, 1);
      PienaTile wall = fixture_add_element (map, 1, 1, 0);
      PienaArea all = piena_map_get_area (map);
      double share = round / 24.0 * 0.45;

      PIENA_FOR_CELLS (cell, all)
        if (piena_grid_contains (piena_map_get_grid (map), cell) && g_rand_double (random) < share)
          piena_cells_set (piena_layer_get_cells (layer), cell, wall);

      g_autoptr (PienaCells) found = piena_flood_from (layer, PIENA_CELL (45, 10), NULL);
      g_autoptr (PienaCells) expected = flood_slowly (layer, PIENA_CELL (45, 10));
      g_assert_cmpuint (piena_cells_count (found), ==, piena_cells_count (expected));
      piena_region_combine (found, PIENA_REGION_SUBTRACT, expected);
      g_assert_true (piena_cells_is_empty (found));
    }
}

static void
test_an_infinite_map_bounds_the_flood (void)
{
  g_autoptr (PienaMap) map = fixture_map_new (PIENA_SHAPE_INFINITE, 0, 0);
  PienaLayer *layer = piena_map_get_layer (map, 1);
  PienaTile tile = fixture_add_element (map, 1, 1, 0);

  piena_cells_set (piena_layer_get_cells (layer), PIENA_CELL (-50, -5), tile);
  piena_cells_set (piena_layer_get_cells (layer), PIENA_CELL (49, 4), tile);
  g_autoptr (PienaCells) within = piena_flood_from (layer, PIENA_CELL (0, 0), NULL);
  g_autoptr (PienaCells) beyond = piena_flood_from (layer, PIENA_CELL (90000, 0), NULL);
  g_assert_cmpuint (piena_cells_count (within), ==, 100 * 10 - 2);
  g_assert_cmpuint (piena_cells_count (beyond), ==, 33 * 33);

  piena_cells_set (piena_layer_get_cells (layer), PIENA_CELL (100000, 0), tile);
  g_autoptr (PienaCells) sparse = piena_flood_from (layer, PIENA_CELL (0, 0), NULL);
  g_assert_cmpint (piena_cells_get_area (sparse).n_pie, ==, 50 + 1 + PIENA_FLOOD_REACH);
}

static void
test_filling_a_large_layer_shares_one_chunk (void)
{
  g_autoptr (PienaMap) map = fixture_map_new (PIENA_SHAPE_DIAMOND, 2048, 2048);
  g_autoptr (PienaHistory) history = piena_history_new (map);
  g_autoptr (PienaMix) mix = piena_mix_new (0);
  PienaLayer *layer = piena_map_get_layer (map, 1);
  const PienaCells *cells = piena_layer_get_cells (layer);
  g_autoptr (PienaCells) region = piena_flood_from (layer, PIENA_CELL (1000, 1000), NULL);

  piena_mix_add (mix, fixture_add_element (map, 1, 1, 0), 1);
  piena_history_begin (history, "Fill");
  piena_edit_paint (history, layer, region, mix);
  piena_history_commit (history);
  g_assert_cmpuint (piena_cells_count (cells), ==, 2048 * 2048);
  g_assert_true (piena_cells_get_chunk (cells, PIENA_CELL (0, 0))
                 == piena_cells_get_chunk (cells, PIENA_CELL (2047, 2047)));
  piena_history_undo (history);
  g_assert_true (piena_cells_is_empty (cells));
}

static void
test_a_polygon_holds_the_cells_whose_middles_are_inside (void)
{
  static const PienaCell corners[] = { { -40, -3 }, { 30, -20 }, { 0, 5 }, { 45, 38 }, { -25, 30 } };
  g_autoptr (PienaCells) region = piena_cells_new (), outline = piena_cells_new ();
  PienaArea all = PIENA_AREA (-50, -50, 100, 100);
  PienaSpot spots[G_N_ELEMENTS (corners)];

  piena_region_add_polygon (region, corners, G_N_ELEMENTS (corners));
  for (guint i = 0; i < G_N_ELEMENTS (corners); i++)
    {
      spots[i] = piena_cell_centre (corners[i]);
      piena_region_add_line (outline, corners[i], corners[(i + 1) % G_N_ELEMENTS (corners)], 1);
    }
  PIENA_FOR_CELLS (cell, all)
    g_assert_cmpint (piena_cells_get (region, cell), ==,
                     piena_cells_get (outline, cell)
                         || piena_polygon_contains (spots, G_N_ELEMENTS (spots), piena_cell_centre (cell)));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/flood/floods-of-random-mazes-equal-a-plain-search",
                   test_floods_of_random_mazes_equal_a_plain_search);
  g_test_add_func ("/flood/an-infinite-map-bounds-the-flood", test_an_infinite_map_bounds_the_flood);
  g_test_add_func ("/flood/filling-a-large-layer-shares-one-chunk",
                   test_filling_a_large_layer_shares_one_chunk);
  g_test_add_func ("/flood/a-polygon-holds-the-cells-whose-middles-are-inside",
                   test_a_polygon_holds_the_cells_whose_middles_are_inside);
  return g_test_run ();
}

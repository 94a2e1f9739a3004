#include "base/random.h"
#include "support/asserts.h"

static PienaArea
random_area (GRand *rand)
{
  PienaArea area;

  area.pie = g_rand_int_range (rand, -5, 5);
  area.na = g_rand_int_range (rand, -5, 5);
  area.n_pie = g_rand_int_range (rand, 0, 6);
  area.n_na = g_rand_int_range (rand, 0, 6);
  return area;
}

static void
test_areas_behave_as_sets_of_cells (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  for (int round = 0; round < 500; round++)
    {
      PienaArea a = random_area (rand), b = random_area (rand), around = { 0 };
      int shared = 0;

      PIENA_FOR_CELLS (cell, PIENA_AREA (-6, -6, 18, 18))
        {
          gboolean in_a = piena_area_contains (a, cell), in_b = piena_area_contains (b, cell);

          g_assert_cmpint (piena_area_contains (piena_area_intersect (a, b), cell), ==, in_a && in_b);
          shared += in_a && in_b;
          if (in_a || in_b)
            around = piena_area_union (around, piena_area_between (cell, cell));
        }
      g_assert_cmpint (piena_area_overlaps (a, b), ==, shared > 0);
      if (!piena_area_is_empty (around))
        assert_same (piena_area_union (a, b), around);
    }
}

static void
test_cells_are_visited_pie_first (void)
{
  int visited = 0;

  PIENA_FOR_CELLS (cell, PIENA_AREA (-1, 4, 3, 2))
    {
      assert_cell (cell, visited % 3 - 1, visited / 3 + 4);
      visited++;
    }
  g_assert_cmpint (visited, ==, 6);
  PIENA_FOR_CELLS (cell, PIENA_AREA (0, 0, 0, 5))
    g_assert_not_reached ();
}

static void
test_rectangles_round_outwards (void)
{
  PienaRect rect = piena_rect_between (PIENA_POINT (3.2, -0.5), PIENA_POINT (-1.5, 4));

  assert_same (rect, PIENA_RECT (-2, -1, 6, 5));
  assert_same (piena_rect_union (rect, PIENA_RECT (90, 90, 0, 0)), rect);
  assert_same (piena_rect_intersect (rect, PIENA_RECT (3, 0, 9, 9)), PIENA_RECT (3, 0, 1, 4));
  g_assert_false (piena_rect_overlaps (rect, PIENA_RECT (4, 0, 9, 9)));
}

static void
test_wild_numbers_stay_in_range (void)
{
  PienaCell cell = piena_spot_cell (PIENA_SPOT (1e300, -INFINITY));

  g_assert_cmpint (cell.pie, >=, PIENA_MAX_COORDINATE);
  g_assert_cmpint (cell.na, <=, -PIENA_MAX_COORDINATE);
  g_assert_cmpint (piena_rect_between (PIENA_POINT (-1e300, 0), PIENA_POINT (1e300, 1)).width, >, 0);
}

static void
test_a_concave_polygon_leaves_its_notch_out (void)
{
  const PienaSpot corners[] = { { 0, 0 }, { 4, 0 }, { 4, 2 }, { 2, 2 }, { 2, 4 }, { 0, 4 } };

  PIENA_FOR_CELLS (cell, PIENA_AREA (-1, -1, 6, 6))
    g_assert_cmpint (piena_polygon_contains (corners, G_N_ELEMENTS (corners), piena_cell_centre (cell)), ==,
                     piena_area_contains (PIENA_AREA (0, 0, 4, 4), cell) && (cell.pie < 2 || cell.na < 2));
}

static void
test_random_numbers_are_even_and_unrelated (void)
{
  int tenths[10] = { 0 }, above_neighbour = 0, above_next_seed = 0;

  PIENA_FOR_CELLS (cell, PIENA_AREA (-50, -50, 100, 100))
    {
      double value = piena_random_at (7, cell);

      g_assert_true (value >= 0 && value < 1);
      tenths[(int) (value * 10)]++;
      above_neighbour += value > piena_random_at (7, PIENA_CELL (cell.pie, cell.na + 1));
      above_next_seed += value > piena_random_at (8, cell);
    }
  for (int i = 0; i < 10; i++)
    g_assert_cmpint (ABS (tenths[i] - 1000), <, 120);
  g_assert_cmpint (ABS (above_neighbour - 5000), <, 200);
  g_assert_cmpint (ABS (above_next_seed - 5000), <, 200);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/geometry/areas-behave-as-sets-of-cells", test_areas_behave_as_sets_of_cells);
  g_test_add_func ("/geometry/cells-are-visited-pie-first", test_cells_are_visited_pie_first);
  g_test_add_func ("/geometry/rectangles-round-outwards", test_rectangles_round_outwards);
  g_test_add_func ("/geometry/wild-numbers-stay-in-range", test_wild_numbers_stay_in_range);
  g_test_add_func ("/geometry/a-concave-polygon-leaves-its-notch-out",
                   test_a_concave_polygon_leaves_its_notch_out);
  g_test_add_func ("/geometry/random-numbers-are-even-and-unrelated",
                   test_random_numbers_are_even_and_unrelated);
  return g_test_run ();
}

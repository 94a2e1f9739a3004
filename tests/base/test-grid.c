#include "base/grid.h"
#include "support/asserts.h"

static const PienaStagger staggers[] = { PIENA_STAGGER_Y_ODD, PIENA_STAGGER_Y_EVEN, PIENA_STAGGER_X_ODD,
                                         PIENA_STAGGER_X_EVEN };

static void
test_worked_values_hold (void)
{
  PienaGrid grid = piena_grid_make (64, 32, PIENA_SHAPE_DIAMOND, 8, 8);

  assert_point (piena_grid_project (&grid, PIENA_SPOT (1, 2), 0), -32, 48);
  assert_point (piena_grid_project (&grid, PIENA_SPOT (3, 1), 0), 64, 64);
  assert_point (piena_grid_project (&grid, PIENA_SPOT (3, 1), 2), 64, 32);
  assert_cell (piena_grid_cell_at (&grid, PIENA_POINT (64, 80)), 3, 1);
  assert_cell (piena_grid_cell_at (&grid, PIENA_POINT (0, -1)), -1, -1);
  assert_same (piena_grid_get_bounds (&grid), PIENA_RECT (-256, 0, 512, 256));
}

static void
test_odd_cell_sizes_do_not_drift (void)
{
  const int sizes[][2] = { { 63, 31 }, { 65, 33 }, { 7, 5 }, { 1, 1 }, { 30, 49 }, { 2047, 1023 } };
  g_autoptr (GRand) rand = g_rand_new_with_seed (2);

  for (guint i = 0; i < G_N_ELEMENTS (sizes); i++)
    for (int round = 0; round < 2000; round++)
      {
        PienaGrid grid = piena_grid_make (sizes[i][0], sizes[i][1], PIENA_SHAPE_INFINITE, 0, 0);
        int pie = g_rand_int_range (rand, -PIENA_MAX_COORDINATE, PIENA_MAX_COORDINATE);
        int na = g_rand_int_range (rand, -PIENA_MAX_COORDINATE, PIENA_MAX_COORDINATE);
        PienaSpot centre = piena_cell_centre (PIENA_CELL (pie, na));
        PienaSpot back = piena_grid_unproject (&grid, piena_grid_project (&grid, centre, 3), 3);

        assert_cell (piena_grid_cell_at (&grid, piena_grid_project (&grid, PIENA_SPOT (pie, na), 0)), pie,
                     na);
        assert_cell (piena_grid_cell_at (&grid, piena_grid_project (&grid, centre, 0)), pie, na);
        assert_point (PIENA_POINT (back.pie, back.na), centre.pie, centre.na);
      }
}

static void
test_a_pixel_lies_in_its_cells_diamond (void)
{
  PienaGrid grid = piena_grid_make (13, 7, PIENA_SHAPE_INFINITE, 0, 0);

  for (int y = -20; y < 20; y++)
    for (int x = -30; x < 30; x++)
      {
        PienaCell cell = piena_grid_cell_at (&grid, PIENA_POINT (x, y));
        PienaPoint centre = piena_grid_project (&grid, piena_cell_centre (cell), 0);

        g_assert_cmpfloat (fabs (x - centre.x) * 7 + fabs (y - centre.y) * 13, <=, 13 * 7 / 2.0);
      }
}

/* Where a program that lays 64×32 tiles out in staggered lines puts one, from any origin. */
static PienaPoint
laid_out_at (PienaStagger stagger, int column, int row)
{
  switch (stagger)
    {
    case PIENA_STAGGER_Y_ODD:
      return PIENA_POINT (column * 64 + (row % 2 ? 32 : 0), row * 16);
    case PIENA_STAGGER_Y_EVEN:
      return PIENA_POINT (column * 64 + (row % 2 ? 0 : 32), row * 16);
    case PIENA_STAGGER_X_ODD:
      return PIENA_POINT (column * 32, row * 32 + (column % 2 ? 16 : 0));
    default:
      return PIENA_POINT (column * 32, row * 32 + (column % 2 ? 0 : 16));
    }
}

static void
test_staggered_numbers_match_the_layout (void)
{
  PienaGrid grid = piena_grid_make (64, 32, PIENA_SHAPE_INFINITE, 0, 0);

  for (guint i = 0; i < G_N_ELEMENTS (staggers); i++)
    for (int row = -7; row < 8; row++)
      for (int column = -7; column < 8; column++)
        {
          PienaCell cell = piena_stagger_cell (staggers[i], (PienaIndex){ column, row });
          PienaPoint origin = laid_out_at (staggers[i], 0, 0), at = laid_out_at (staggers[i], column, row);
          PienaIndex back = piena_stagger_index (staggers[i], cell);

          assert_point (piena_grid_project (&grid, piena_cell_spot (cell), 0), at.x - origin.x,
                        at.y - origin.y);
          g_assert_cmpint (back.column, ==, column);
          g_assert_cmpint (back.row, ==, row);
        }
}

static void
check_rows_area_and_bounds (const PienaGrid *grid)
{
  PienaArea area = { 0 };
  PienaRect bounds = { 0 };
  int count = 0;

  PIENA_FOR_CELLS (cell, PIENA_AREA (-12, -12, 24, 24))
    {
      gboolean exists = piena_grid_contains (grid, cell);
      PienaPoint top = piena_grid_project (grid, piena_cell_spot (cell), 0);

      g_assert_cmpint (piena_area_contains (piena_grid_get_row (grid, cell.na), cell), ==, exists);
      if (!exists)
        continue;
      count++;
      area = piena_area_union (area, piena_area_between (cell, cell));
      bounds = piena_rect_union (bounds, PIENA_RECT (top.x - 32, top.y, 64, 32));
    }
  g_assert_cmpint (count, ==, grid->width * grid->height);
  assert_same (piena_grid_get_area (grid), area);
  assert_same (piena_grid_get_bounds (grid), bounds);
}

static void
test_rows_area_and_bounds_fit_the_cells (void)
{
  for (int width = 1; width < 7; width++)
    for (int height = 1; height < 7; height++)
      {
        PienaGrid grid = piena_grid_make (64, 32, PIENA_SHAPE_DIAMOND, width, height);

        check_rows_area_and_bounds (&grid);
        grid.shape = PIENA_SHAPE_STAGGERED;
        for (guint i = 0; i < G_N_ELEMENTS (staggers); i++)
          {
            grid.stagger = staggers[i];
            check_rows_area_and_bounds (&grid);
          }
      }
}

static void
test_a_rectangles_area_holds_all_its_pixels (void)
{
  PienaGrid grid = piena_grid_make (13, 7, PIENA_SHAPE_INFINITE, 0, 0);
  PienaRect rect = { -31, -9, 47, 38 };
  PienaArea area = piena_grid_rect_area (&grid, rect);

  for (int y = rect.y; y < rect.y + rect.height; y++)
    for (int x = rect.x; x < rect.x + rect.width; x++)
      g_assert_true (piena_area_contains (area, piena_grid_cell_at (&grid, PIENA_POINT (x + 0.5, y + 0.5))));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/grid/worked-values-hold", test_worked_values_hold);
  g_test_add_func ("/grid/odd-cell-sizes-do-not-drift", test_odd_cell_sizes_do_not_drift);
  g_test_add_func ("/grid/a-pixel-lies-in-its-cells-diamond", test_a_pixel_lies_in_its_cells_diamond);
  g_test_add_func ("/grid/staggered-numbers-match-the-layout", test_staggered_numbers_match_the_layout);
  g_test_add_func ("/grid/rows-area-and-bounds-fit-the-cells", test_rows_area_and_bounds_fit_the_cells);
  g_test_add_func ("/grid/a-rectangles-area-holds-all-its-pixels",
                   test_a_rectangles_area_holds_all_its_pixels);
  return g_test_run ();
}

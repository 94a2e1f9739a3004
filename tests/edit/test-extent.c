#include "edit/cells/region.h"
#include "edit/map/extent.h"
#include "support/asserts.h"
#include "support/desk.h"
#include "support/fixtures.h"

static void
apply (PienaMap *map, const PienaExtent *extent)
{
  g_autoptr (PienaHistory) history = piena_history_new (map);

  piena_history_begin (history, "Resize");
  piena_edit_set_extent (history, extent);
  piena_history_commit (history);
}

static guint
count_lost_objects (PienaMap *map, const PienaExtent *extent)
{
  g_autoptr (GArray) losses = piena_extent_list_losses (map, extent);
  guint count = 0;

  for (guint i = 0; i < losses->len; i++)
    count += g_array_index (losses, PienaLoss, i).objects;
  return count;
}

static void
test_every_cell_keeps_its_column_and_row_plus_the_margins (void)
{
  for (PienaStagger stagger = PIENA_STAGGER_NONE; stagger <= PIENA_STAGGER_X_EVEN; stagger++)
    for (int sides = 0; sides < 25; sides++)
      {
        g_autoptr (PienaMap) map =
            fixture_map_new (stagger ? PIENA_SHAPE_STAGGERED : PIENA_SHAPE_DIAMOND, 7, 9);
        PienaCells *levels = piena_map_get_elevation (map);
        PienaMargins margins = { sides % 5 - 2, sides / 5 - 2, 1 - sides % 3, sides % 4 - 2 };
        PienaExtent extent;

        piena_map_get_info (map)->grid.stagger = stagger;
        for (int i = 0; i < 7 * 9; i++)
          piena_cells_set (levels, piena_stagger_cell (stagger, (PienaIndex){ i % 7, i / 7 }), i + 1);
        g_assert_true (piena_extent_from_margins (map, margins, &extent, NULL));
        apply (map, &extent);

        const PienaGrid *grid = piena_map_get_grid (map);
        guint kept = 0;
        g_assert_cmpint (grid->width, ==, 7 + margins.left + margins.right);
        g_assert_cmpint (grid->height, ==, 9 + margins.top + margins.bottom);
        for (int i = 0; i < 7 * 9; i++)
          {
            PienaCell cell =
                piena_stagger_cell (grid->stagger, (PienaIndex){ i % 7 + margins.left, i / 7 + margins.top });

            kept += piena_grid_contains (grid, cell);
            g_assert_cmpint (piena_map_get_level (map, cell), ==,
                             piena_grid_contains (grid, cell) ? i + 1 : 0);
          }
        g_assert_cmpuint (piena_cells_count (levels), ==, kept);
      }
}

static void
test_a_shift_takes_objects_and_the_background_and_undoes (void)
{
  g_autoptr (Desk) desk = desk_new (PIENA_SHAPE_DIAMOND);
  PienaLayer *picture = piena_map_add_layer (desk->map, NULL, PIENA_LAYER_IMAGE, "Background");
  guint house = fixture_add_object (desk->map, desk_tile (desk, HOUSE), 1, 5);
  guint tree = fixture_add_object (desk->map, desk_tile (desk, OAK), 10.5, 5);
  PienaExtent extent = { *piena_map_get_grid (desk->map), { -2, 1 } };

  piena_map_get_object (desk->map, fixture_add_object (desk->map, 0, 3, 7))->parent = house;
  g_autofree char *before = desk_dup_text (desk);
  g_assert_cmpuint (count_lost_objects (desk->map, &extent), ==, 2);
  piena_history_begin (desk->history, "Shift");
  piena_edit_set_extent (desk->history, &extent);
  piena_history_commit (desk->history);
  g_assert_cmpuint (piena_map_count_objects (desk->map), ==, 1);
  g_assert_cmpfloat (piena_map_get_object (desk->map, tree)->at.pie, ==, 8.5);
  assert_point (piena_layer_get_info (picture)->offset, -96, -16);

  piena_history_undo (desk->history);
  g_autofree char *after = desk_dup_text (desk);
  g_assert_cmpstr (after, ==, before);
}

static void
test_cropping_an_infinite_map_gives_a_diamond (void)
{
  g_autoptr (PienaMap) map = fixture_map_new (PIENA_SHAPE_INFINITE, 0, 0);
  g_autoptr (PienaCells) region = piena_cells_new ();
  PienaExtent extent;

  piena_cells_set (piena_map_get_elevation (map), PIENA_CELL (-40, 7), 3);
  piena_cells_set (piena_map_get_elevation (map), PIENA_CELL (60, 7), 4);
  piena_region_add_area (region, PIENA_AREA (-42, 6, 5, 4));
  g_assert_true (piena_extent_from_margins (map, piena_margins_around (map, region), &extent, NULL));
  apply (map, &extent);
  assert_same (piena_grid_get_area (piena_map_get_grid (map)), PIENA_AREA (0, 0, 5, 4));
  g_assert_cmpint (piena_map_get_level (map, PIENA_CELL (2, 1)), ==, 3);
  g_assert_cmpuint (piena_cells_count (piena_map_get_elevation (map)), ==, 1);
}

static void
test_no_cells_or_too_many_are_refused (void)
{
  g_autoptr (PienaMap) map = fixture_map_new (PIENA_SHAPE_DIAMOND, 10, 10);
  PienaExtent extent;

  g_assert_false (piena_extent_from_margins (map, (PienaMargins){ .left = -4, .right = -6 }, &extent, NULL));
  g_assert_false (
      piena_extent_from_margins (map, (PienaMargins){ .top = PIENA_MAX_MAP_SIZE }, &extent, NULL));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/extent/every-cell-keeps-its-column-and-row-plus-the-margins",
                   test_every_cell_keeps_its_column_and_row_plus_the_margins);
  g_test_add_func ("/extent/a-shift-takes-objects-and-the-background-and-undoes",
                   test_a_shift_takes_objects_and_the_background_and_undoes);
  g_test_add_func ("/extent/cropping-an-infinite-map-gives-a-diamond",
                   test_cropping_an_infinite_map_gives_a_diamond);
  g_test_add_func ("/extent/no-cells-or-too-many-are-refused", test_no_cells_or_too_many_are_refused);
  return g_test_run ();
}

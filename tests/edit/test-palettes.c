#include "edit/map/background.h"
#include "edit/palette/elements.h"
#include "edit/palette/palettes.h"
#include "edit/palette/terrain-marks.h"
#include "support/asserts.h"
#include "support/fixtures.h"

typedef struct
{
  PienaMap *map;
  PienaHistory *history;
  PienaPalette *palette;
  PienaCells *ground;
  PienaTile grass, sand, house;
  guint object;
  GArray *tiles; /* grass and house */
} World;

static void
world_clear (World *world)
{
  piena_history_rollback (world->history);
  g_array_unref (world->tiles);
  g_object_unref (world->history);
  g_object_unref (world->map);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (World, world_clear)

/* With a transaction open. */
static World
world_make (void)
{
  World world = { .map = fixture_map_new (PIENA_SHAPE_DIAMOND, 80, 80) };

  world.palette = piena_map_get_nth_palette (world.map, 0);
  world.ground = piena_layer_get_cells (piena_map_get_layer (world.map, 1));
  world.grass = fixture_add_element (world.map, 1, 1, 0);
  world.sand = fixture_add_element (world.map, 1, 1, 0);
  world.house = fixture_add_element (world.map, 3, 2, 4);
  piena_cells_set (world.ground, PIENA_CELL (0, 0), world.grass);
  piena_cells_set (world.ground, PIENA_CELL (70, 70), world.grass | PIENA_FLIP_H);
  piena_cells_set (world.ground, PIENA_CELL (1, 0), world.sand);
  world.object = fixture_add_object (world.map, world.house, 5, 5);
  world.tiles = g_array_new (FALSE, FALSE, sizeof (PienaTile));
  g_array_append_vals (world.tiles, (PienaTile[]){ world.grass, world.house }, 2);
  world.history = piena_history_new (world.map);
  piena_history_begin (world.history, "Test");
  return world;
}

static void
test_uses_are_found_whatever_their_flips (void)
{
  g_auto (World) world = world_make ();
  g_autoptr (PienaCells) cells = piena_cells_new ();
  g_autoptr (GArray) objects = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autofree char *text = piena_uses_describe (piena_map_find_uses (world.map, world.tiles, cells, objects));

  g_assert_cmpstr (text, ==, "Used in 2 cells. Used by 1 object.");
  g_assert_cmpuint (piena_cells_get (cells, PIENA_CELL (70, 70)), ==, 1);
  g_assert_cmpuint (g_array_index (objects, guint, 0), ==, world.object);
}

static void
test_replacing_keeps_flips (void)
{
  g_auto (World) world = world_make ();

  piena_edit_replace_uses (world.history, world.tiles, world.sand);
  g_assert_cmphex (piena_cells_get (world.ground, PIENA_CELL (70, 70)), ==, world.sand | PIENA_FLIP_H);
  g_assert_cmphex (piena_map_get_object (world.map, world.object)->tile, ==, world.sand);
}

static void
test_deleting_leaves_no_reference_behind (void)
{
  g_auto (World) world = world_make ();
  PienaElement *sand = piena_element_copy (piena_map_get_element (world.map, world.sand));
  PienaObject *door = piena_object_new ();
  guint set = piena_edit_add_terrain_set (world.history, world.palette, "Ground", PIENA_TERRAIN_CORNER);

  sand->cliff = (int) piena_tile_id (world.house);
  piena_frames_splice (&sand->frames, 0, 0, &(PienaFrame){ .element = (int) piena_tile_id (world.grass) }, 1);
  piena_edit_set_element (world.history, world.palette, sand);
  door->parent = world.object;
  guint door_id = piena_edit_add_object (world.history, piena_map_get_layer (world.map, 2), door);
  piena_edit_set_mark (world.history, world.palette, piena_tile_id (world.grass), set, -1,
                       piena_edit_add_terrain (world.history, world.palette, set, "Grass"));

  piena_edit_delete_elements (world.history, world.tiles);
  sand = piena_map_get_element (world.map, world.sand);
  g_assert_cmpuint (piena_palette_count (world.palette), ==, 1);
  g_assert_cmpuint (piena_cells_count (world.ground), ==, 1);
  g_assert_null (piena_map_get_object (world.map, world.object));
  g_assert_cmpuint (piena_map_get_object (world.map, door_id)->parent, ==, 0);
  g_assert_cmpint (sand->cliff, ==, PIENA_NO_ELEMENT);
  g_assert_cmpint (g_array_index (sand->frames, PienaFrame, 0).element, ==, PIENA_NO_ELEMENT);

  GArray *terrains = piena_palette_info_find_set (piena_palette_get_info (world.palette), set)->terrains;
  g_assert_cmpint (g_array_index (terrains, PienaTerrain, 0).element, ==, PIENA_NO_ELEMENT);
}

static void
test_removing_a_palette_is_undone (void)
{
  g_auto (World) world = world_make ();

  piena_edit_delete_palette (world.history, world.palette);
  piena_history_commit (world.history);
  g_assert_true (piena_cells_is_empty (world.ground));
  g_assert_cmpuint (piena_map_count_objects (world.map), ==, 0);
  piena_history_undo (world.history);
  g_assert_cmpuint (piena_map_find_uses (world.map, world.tiles, NULL, NULL).cells, ==, 2);
  g_assert_nonnull (piena_map_get_element (world.map, world.house));
}

static void
test_cells_keep_their_facts_when_the_footprint_changes (void)
{
  g_autoptr (PienaElement) arch = piena_element_new (0, NULL);

  arch->passable = FALSE;
  piena_element_resize (arch, PIENA_CELL (3, 1));
  g_assert_true (piena_element_set_passable_at (arch, PIENA_CELL (1, 0), TRUE));
  g_assert_true (piena_element_set_top_at (arch, PIENA_CELL (2, 0), 4));
  g_assert_false (piena_element_set_top_at (arch, PIENA_CELL (3, 0), 4));
  piena_element_resize (arch, PIENA_CELL (4, 2));
  PIENA_FOR_CELLS (cell, PIENA_AREA (0, 0, 4, 2))
    {
      g_assert_cmpint (piena_element_is_passable (arch, 0, cell), ==,
                       piena_cell_equal (cell, PIENA_CELL (1, 0)));
      g_assert_cmpint (piena_element_get_top (arch, 0, cell) == 4, ==,
                       piena_cell_equal (cell, PIENA_CELL (2, 0)));
    }
  piena_element_resize (arch, PIENA_CELL (1, 2));
  g_assert_null (arch->exceptions);
  g_assert_null (arch->top);
}

static guint
count_missing (World *world, guint set)
{
  guint total;
  g_autoptr (GArray) missing = piena_palette_list_missing_marks (world->palette, set, 10, &total);

  g_assert_cmpuint (missing->len, ==, MIN (10, total));
  return total;
}

static void
test_marking_fills_in_missing_combinations (void)
{
  static const guint combinations[] = {
    [PIENA_TERRAIN_CORNER] = 81, [PIENA_TERRAIN_EDGE] = 81, [PIENA_TERRAIN_MIXED] = 6561
  };

  for (PienaTerrainType type = 0; type < G_N_ELEMENTS (combinations); type++)
    {
      g_auto (World) world = world_make ();
      guint set = piena_edit_add_terrain_set (world.history, world.palette, "Set", type);
      guint sand = piena_tile_id (world.sand);
      int place = piena_marks_nearest_place (type, PIENA_SPOT (0.9, 0.2));

      for (int i = 0; i < 3; i++)
        piena_edit_add_terrain (world.history, world.palette, set, "Terrain");
      g_assert_cmpint (place, ==, type == PIENA_TERRAIN_EDGE ? 2 : 1);
      piena_edit_set_mark (world.history, world.palette, sand, set, place, 3);
      g_assert_cmpuint (count_missing (&world, set), ==, combinations[type]);
      piena_edit_set_mark (world.history, world.palette, sand, set, -1, 3);
      g_assert_cmpuint (count_missing (&world, set), ==, combinations[type] - 1);

      piena_edit_remove_terrain (world.history, world.palette, set, 1);
      g_assert_cmpuint (
          piena_element_get_marks (piena_palette_lookup (world.palette, sand), set)->terrains[place], ==, 2);

      /* Of a lone road, each piece with an unmarked side is missing too. */
      piena_edit_remove_terrain (world.history, world.palette, set, 1);
      g_assert_cmpuint (count_missing (&world, set), ==, type == PIENA_TERRAIN_EDGE ? 14 : 0);
      piena_edit_remove_terrain_set (world.history, world.palette, set);
      g_assert_null (piena_palette_lookup (world.palette, sand)->marks);
    }
}

static void
test_a_new_grid_covers_every_pixel_of_its_picture (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (2);
  PienaGrid grid;
  PienaPoint offset;

  for (int i = 0; i < 30; i++)
    {
      int width = g_rand_int_range (random, 1, 200), height = g_rand_int_range (random, 1, 200);

      g_assert_true (piena_background_cover (PIENA_POINT (width, height), g_rand_int_range (random, 8, 71),
                                             g_rand_int_range (random, 4, 36), &grid, &offset, NULL));
      for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
          g_assert_true (piena_grid_contains (
              &grid, piena_grid_cell_at (&grid, PIENA_POINT (offset.x + x + 0.5, offset.y + y + 0.5))));
    }
  g_assert_false (piena_background_cover (PIENA_POINT (100, 30000), 4, 2, &grid, &offset, NULL));
}

static void
test_two_marks_put_the_whole_painted_grid_on_the_maps (void)
{
  static const struct
  {
    int width, height;
    PienaCell step;
  } cases[] = { { 70, 35, { 1, 0 } }, { 70, 35, { 1, -1 } }, { 50, 25, { -1, -1 } }, { 80, 48, { 0, 1 } } };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_auto (World) world = world_make ();
      const PienaGrid *grid = piena_map_get_grid (world.map);
      PienaGrid painted = piena_grid_make (cases[i].width, cases[i].height, PIENA_SHAPE_INFINITE, 1, 1);
      PienaLayer *layer = piena_edit_add_background (world.history, NULL, "Valley", PIENA_POINT (1000, 800));
      PienaCell apart = { 6 * cases[i].step.pie, 6 * cases[i].step.na };
      PienaPoint way = piena_grid_project (&painted, piena_cell_spot (apart), 0), from = { 411, 377 };
      PienaPoint to = { from.x + way.x, from.y + way.y };

      assert_same (piena_background_guess_step (grid, way), cases[i].step);
      g_assert_false (piena_edit_fit_background (world.history, layer, from, from, apart));
      g_assert_true (piena_edit_fit_background (world.history, layer, from, to, apart));

      PienaPoint other = piena_grid_project (&painted, PIENA_SPOT (-3, 8), 0);
      PienaSpot spot = piena_grid_unproject (
          grid, piena_background_to_map (layer, PIENA_POINT (from.x + other.x, from.y + other.y)), 0);
      g_assert_cmpfloat_with_epsilon (spot.pie, round (spot.pie), 0.001);
      g_assert_cmpfloat_with_epsilon (spot.na, round (spot.na), 0.001);
      g_assert_cmpfloat_with_epsilon (piena_layer_get_info (layer)->scale.y, 32.0 / cases[i].height, 1e-6);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/palettes/uses-are-found-whatever-their-flips", test_uses_are_found_whatever_their_flips);
  g_test_add_func ("/palettes/replacing-keeps-flips", test_replacing_keeps_flips);
  g_test_add_func ("/palettes/deleting-leaves-no-reference-behind", test_deleting_leaves_no_reference_behind);
  g_test_add_func ("/palettes/removing-a-palette-is-undone", test_removing_a_palette_is_undone);
  g_test_add_func ("/palettes/cells-keep-their-facts-when-the-footprint-changes",
                   test_cells_keep_their_facts_when_the_footprint_changes);
  g_test_add_func ("/palettes/marking-fills-in-missing-combinations",
                   test_marking_fills_in_missing_combinations);
  g_test_add_func ("/palettes/a-new-grid-covers-every-pixel-of-its-picture",
                   test_a_new_grid_covers_every_pixel_of_its_picture);
  g_test_add_func ("/palettes/two-marks-put-the-whole-painted-grid-on-the-maps",
                   test_two_marks_put_the_whole_painted_grid_on_the_maps);
  return g_test_run ();
}

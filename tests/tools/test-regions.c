/* The logic of a painted map: regions and their costs, the colour wand, reshaping a selection, zones, and a
 * teleport's way back. */
#include "edit/cells/reshape.h"
#include "edit/editor/layers.h"
#include "edit/editor/selection.h"
#include "edit/map/background.h"
#include "edit/map/extent.h"
#include "edit/turn/whole-map.h"
#include "formats/format.h"
#include "model/equal.h"
#include "model/region-layers.h"
#include "play/index/object-index.h"
#include "play/walk/path.h"
#include "play/walk/probe.h"
#include "play/world/walker.h"
#include "project/way-back.h"
#include "support/desk.h"
#include "support/scenes.h"

#include <math.h>

static void
paint_block (Desk *desk, PienaCell from, PienaCell to)
{
  piena_toolbox_set_tool_id (desk->toolbox, "rectangle");
  desk_drag (desk, PIENA_BUTTON_PRIMARY, from, to);
  piena_toolbox_leave (desk->toolbox);
}

static PienaLayer *
add_region (Desk *desk, const char *kind, double cost, PienaCell from, PienaCell to)
{
  PienaLayer *layer = piena_layers_add_region (desk->editor, kind);
  PienaLayerInfo *info = piena_layer_info_copy (piena_layer_get_info (layer));

  info->region.cost = cost;
  piena_history_begin (desk->history, "Cost");
  piena_edit_set_layer_info (desk->history, layer, info);
  piena_history_commit (desk->history);
  paint_block (desk, from, to);
  return layer;
}

static void
test_regions_overlap_and_leave_passability_alone (void)
{
  g_autoptr (Desk) desk = desk_new (PIENA_SHAPE_DIAMOND);
  g_autoptr (PienaWalkGrid) walk = piena_walk_grid_new (desk->map);

  piena_layers_add (desk->editor, PIENA_LAYER_WALK);
  paint_block (desk, PIENA_CELL (20, 4), PIENA_CELL (20, 4));

  PienaLayer *water = add_region (desk, "water", 3, PIENA_CELL (18, 2), PIENA_CELL (22, 6));
  PienaLayer *safe = add_region (desk, NULL, 1, PIENA_CELL (20, 4), PIENA_CELL (25, 8));
  g_autoptr (PienaProbe) both = piena_probe_new (walk, PIENA_SPOT (20.5, 4.5));
  g_autoptr (GPtrArray) regions = piena_map_list_regions (desk->map);

  g_assert_false (both->passable);
  g_assert_true (piena_walk_grid_is_passable (walk, PIENA_CELL (21, 4)));
  g_assert_cmpstr (both->kind, ==, "water");
  g_assert_cmpfloat (both->cost, ==, 3);
  g_assert_true (both->regions->len == 2 && both->regions->pdata[0] == safe
                 && both->regions->pdata[1] == water);
  g_assert_cmpint (piena_region_layers_get_number (regions, PIENA_CELL (18, 2)), ==, 1);
  g_assert_cmpint (piena_region_layers_get_number (regions, PIENA_CELL (20, 4)), ==, 2);
  g_assert_cmpint (piena_region_layers_get_number (regions, PIENA_CELL (30, 4)), ==, 0);

  piena_history_go_to (desk->history, 4);
  g_assert_null (piena_walk_grid_get_kind (walk, PIENA_CELL (18, 2)));
}

static void
test_regions_survive_files (void)
{
  g_autoptr (Desk) desk = desk_new (PIENA_SHAPE_DIAMOND);
  PienaLayer *water = add_region (desk, "<深水> & \"mud\"", 2.5, PIENA_CELL (18, 2), PIENA_CELL (22, 6));
  const char *const paths[] = { "/maps/a.piena", "/maps/a.tmx", "/maps/a.tmj" };

  for (guint i = 0; i < G_N_ELEMENTS (paths); i++)
    {
      g_autoptr (GFile) file = g_file_new_for_path (paths[i]);
      g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
      const PienaIo io = { .file = file, .warnings = warnings };
      g_autoptr (GError) error = NULL;
      g_autoptr (GBytes) bytes = piena_format_for_map (file)->write_map (desk->map, &io, &error);
      g_autoptr (PienaMap) read = piena_format_for_map (file)->read_map (bytes, &io, &error);

      g_assert_no_error (error);

      PienaLayer *copy = piena_map_get_layer (read, piena_layer_get_id (water));
      g_assert_true (piena_layer_info_equal (piena_layer_get_info (copy), piena_layer_get_info (water)));
      g_assert_cmpuint (piena_cells_count (piena_layer_get_cells (copy)), ==, 25);
      g_assert_true (piena_region_layer_holds (copy, PIENA_CELL (22, 6), 0));
    }
}

static void
test_regions_follow_resizing_and_turning (void)
{
  g_autoptr (Desk) desk = desk_new (PIENA_SHAPE_DIAMOND);
  g_autoptr (PienaWalkGrid) walk = piena_walk_grid_new (desk->map);
  PienaLayer *water = add_region (desk, "water", 1, PIENA_CELL (18, 2), PIENA_CELL (22, 2));
  PienaExtent extent;
  PienaGrid grid;

  g_assert_true (piena_extent_from_margins (desk->map, (PienaMargins){ .left = 3 }, &extent, NULL));
  piena_history_begin (desk->history, "Resize");
  piena_edit_set_extent (desk->history, &extent);
  piena_history_commit (desk->history);
  g_assert_cmpstr (piena_walk_grid_get_kind (walk, piena_cell_add (PIENA_CELL (22, 2), extent.shift)), ==,
                   "water");

  PienaTurn turn = piena_map_plan_turn (desk->map, 1, &grid);
  piena_history_begin (desk->history, "Turn");
  piena_edit_turn_map (desk->history, &grid, turn);
  piena_history_commit (desk->history);

  PienaArea area = piena_cells_get_area (piena_layer_get_cells (water));
  g_assert_true (area.n_pie == 1 && area.n_na == 5);
  g_assert_cmpstr (piena_walk_grid_get_kind (walk, PIENA_CELL (area.pie, area.na)), ==, "water");
}

static void
test_a_pasted_region_stays_that_region (void)
{
  g_autoptr (Desk) from = desk_new (PIENA_SHAPE_DIAMOND);
  g_autoptr (Desk) to = desk_new (PIENA_SHAPE_DIAMOND);
  g_autoptr (PienaCells) block = piena_cells_new ();
  PienaLayer *paths = piena_layers_add (to->editor, PIENA_LAYER_WALK);

  add_region (from, "water", 4, PIENA_CELL (18, 2), PIENA_CELL (19, 3));
  piena_region_add_area (block, PIENA_AREA (18, 2, 2, 2));

  g_autoptr (PienaMap) fragment = piena_selection_capture (from->editor, block, TRUE);
  piena_history_begin (to->history, "Paste");
  g_array_unref (piena_fragment_paste (fragment, to->editor, PIENA_CELL (0, 0)));
  g_array_unref (piena_fragment_paste (fragment, to->editor, PIENA_CELL (5, 0)));
  piena_history_commit (to->history);

  g_autoptr (GPtrArray) regions = piena_map_list_regions (to->map);
  g_assert_true (piena_cells_is_empty (piena_layer_get_cells (paths)));
  g_assert_cmpuint (regions->len, ==, 1);
  g_assert_cmpuint (piena_cells_count (piena_layer_get_cells (regions->pdata[0])), ==, 8);
  g_assert_cmpfloat (piena_layer_get_info (regions->pdata[0])->region.cost, ==, 4);
}

#define SIDE 9

/* By relaxing every step until none helps. */
static double
find_least_cost (double costs[SIDE][SIDE], PienaCell to, gboolean diagonals)
{
  const PienaArea all = { 0, 0, SIDE, SIDE };
  double best[SIDE][SIDE];

  PIENA_FOR_CELLS (cell, all)
    best[cell.pie][cell.na] = cell.pie || cell.na ? INFINITY : 0;
  for (gboolean improved = TRUE; improved;)
    {
      improved = FALSE;
      PIENA_FOR_CELLS (a, all)
        for (int i = 0; i < 9; i++)
          {
            PienaCell b = { a.pie + i % 3 - 1, a.na + i / 3 - 1 };

            if (!piena_area_contains (all, b) || (!diagonals && i % 2 == 0))
              continue;

            double cost =
                best[a.pie][a.na]
                + hypot (b.pie - a.pie, b.na - a.na) * (costs[a.pie][a.na] + costs[b.pie][b.na]) / 2;
            improved |= cost < best[b.pie][b.na];
            best[b.pie][b.na] = fmin (cost, best[b.pie][b.na]);
          }
    }
  return best[to.pie][to.na];
}

static void
test_paths_cost_the_least (void)
{
  static const double choices[] = { 1, 0.25, 2.5, 40 };
  g_autoptr (GRand) random = g_rand_new_with_seed (18);

  for (int round = 0; round < 30; round++)
    {
      g_autoptr (PienaMap) map = fixture_map_new (PIENA_SHAPE_DIAMOND, SIDE, SIDE);
      PienaCells *cells[G_N_ELEMENTS (choices)];
      double costs[SIDE][SIDE], total = 0;

      for (guint i = 0; i < G_N_ELEMENTS (choices); i++)
        {
          g_autoptr (PienaLayer) layer = piena_region_layer_new (map, "Region", NULL);

          piena_layer_get_info (layer)->region.cost = choices[i];
          cells[i] = piena_layer_get_cells (layer);
          piena_layer_insert (piena_map_get_root (map), -1, layer);
        }
      PIENA_FOR_CELLS (cell, PIENA_AREA (0, 0, SIDE, SIDE))
        {
          int choice = g_rand_int_range (random, 0, G_N_ELEMENTS (choices));

          piena_cells_set (cells[choice], cell, PIENA_IN_REGION);
          costs[cell.pie][cell.na] = choices[choice];
        }

      g_autoptr (PienaWalkGrid) walk = piena_walk_grid_new (map);
      PienaCell goal = { SIDE - 1, g_rand_int_range (random, 0, SIDE) };
      g_autoptr (GArray) path =
          piena_path_find (walk, PIENA_PLACE (PIENA_CELL (0, 0), 0), PIENA_PLACE (goal, 0),
                           round % 2 ? PIENA_MOVES_8 : PIENA_MOVES_4, NULL);
      for (guint i = 1; i < path->len; i++)
        total += piena_path_get_step_cost (walk, g_array_index (path, PienaPlace, i - 1),
                                           g_array_index (path, PienaPlace, i));
      g_assert_cmpfloat_with_epsilon (total, find_least_cost (costs, goal, round % 2), 1e-6);
    }
}

static void
test_a_cost_slows_the_walker (void)
{
  g_autoptr (Desk) desk = desk_new (PIENA_SHAPE_DIAMOND);
  g_autoptr (PienaWalkGrid) walk = piena_walk_grid_new (desk->map);
  PienaWalker walker = { 0 };
  double distance = 1;

  add_region (desk, "water", 4, PIENA_CELL (18, 2), PIENA_CELL (22, 6));
  piena_walker_put (&walker, walk, PIENA_PLACE (PIENA_CELL (19, 3), 0));
  piena_walker_begin_step (&walker, walk, PIENA_PLACE (PIENA_CELL (20, 3), 0));
  g_assert_false (piena_walker_advance (&walker, &distance));
  g_assert_cmpfloat_with_epsilon (walker.feet.pie, 19.75, 1e-6);
  piena_walker_clear (&walker);
}

/* A speckled road of 12×2 cells on grass. Its last four pairs lie in shadow, and a yard apart has its colour.
 */
static void
add_painting (Desk *desk)
{
  const PienaRect box = { 256, 256, 704, 384 };
  cairo_surface_t *surface = picture_new (box.width, box.height, 0);
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (GFile) file = g_file_new_for_path ("/art/painting.png");
  g_autoptr (PienaImage) image = piena_image_new (file);

  for (int y = 0; y < box.height; y++)
    for (int x = 0; x < box.width; x++)
      {
        PienaCell cell = piena_spot_cell (piena_grid_unproject (
            piena_map_get_grid (desk->map), PIENA_POINT (box.x + x + 0.5, box.y + y + 0.5), 0));
        gboolean is_road = piena_area_contains (PIENA_AREA (18, 4, 12, 2), cell)
                           || piena_area_contains (PIENA_AREA (20, 8, 2, 2), cell);

        *picture_at (surface, x, y) = (!is_road        ? 0xff309030
                                       : cell.pie < 26 ? 0xffb09070
                                                       : 0xff806040)
                                      + 0x010101 * g_rand_int_range (random, 0, 48);
      }
  piena_art_set_surface (piena_scene_get_art (desk->scene), image, surface);
  cairo_surface_destroy (surface);

  g_autoptr (PienaLayer) layer = piena_background_new (image, "Painting", PIENA_POINT (box.x, box.y));
  piena_history_begin (desk->history, "Add");
  piena_edit_insert_layer (desk->history, piena_map_get_root (desk->map), 0, layer);
  piena_history_commit (desk->history);
}

static guint64
count_selected (Desk *desk)
{
  return piena_cells_count (piena_editor_get_cells (desk->editor));
}

static void
test_the_wand_follows_colours_and_its_tolerance (void)
{
  g_autoptr (Desk) desk = desk_new (PIENA_SHAPE_DIAMOND);

  piena_toolbox_set_tool_id (desk->toolbox, "color-wand");
  desk_click (desk, 20, 4);
  g_assert_cmpuint (count_selected (desk), ==, 0);

  /* What stands on the painting has no say. */
  add_painting (desk);
  desk_choose (desk, "place", HOUSE);
  desk_click (desk, 22, 5);
  piena_toolbox_set_tool_id (desk->toolbox, "color-wand");
  desk_click (desk, 20, 4);
  g_assert_cmpuint (count_selected (desk), ==, 16);
  desk_set_option (desk, tolerance, 25);
  g_assert_cmpuint (count_selected (desk), ==, 24);
  desk_set_option (desk, tolerance, 12);
  g_assert_cmpuint (count_selected (desk), ==, 16);

  /* Only the last click follows, and only until the selection is changed otherwise. */
  desk->pointer.modifiers = PIENA_MOD_SHIFT;
  desk_click (desk, 20, 8);
  desk->pointer.modifiers = 0;
  desk_move (desk, 30, 10);
  desk_set_option (desk, tolerance, 25);
  g_assert_cmpuint (count_selected (desk), ==, 20);
  piena_selection_clear (desk->editor);
  desk_set_option (desk, tolerance, 12);
  g_assert_cmpuint (count_selected (desk), ==, 0);
}

static void
test_growing_and_shrinking_look_at_every_neighbour (void)
{
  g_autoptr (PienaMap) map = fixture_map_new (PIENA_SHAPE_DIAMOND, 40, 40);
  const PienaGrid *grid = piena_map_get_grid (map);
  g_autoptr (GRand) random = g_rand_new_with_seed (2);

  for (int round = 0; round < 2; round++)
    {
      g_autoptr (PienaCells) region = piena_cells_new ();

      PIENA_FOR_CELLS (cell, PIENA_AREA (0, 0, 40, 32))
        piena_cells_set (region, cell, g_rand_double (random) < (round ? 0.9 : 0.1));

      g_autoptr (PienaCells) grown = piena_region_reshape (region, grid, PIENA_RESHAPE_GROW);
      g_autoptr (PienaCells) shrunk = piena_region_reshape (region, grid, PIENA_RESHAPE_SHRINK);
      PIENA_FOR_CELLS (cell, PIENA_AREA (-1, -1, 42, 42))
        {
          gboolean any = FALSE, all = TRUE, exists = piena_grid_contains (grid, cell);

          PIENA_FOR_CELLS (near, PIENA_AREA (cell.pie - 1, cell.na - 1, 3, 3))
            {
              any |= piena_cells_get (region, near) != 0;
              all &= piena_cells_get (region, near) || !piena_grid_contains (grid, near);
            }
          g_assert_cmpint (piena_cells_get (grown, cell) != 0, ==, exists && any);
          g_assert_cmpint (piena_cells_get (shrunk, cell) != 0, ==, exists && all);
        }
    }
}

static void
test_smoothing_keeps_a_thin_road (void)
{
  g_autoptr (PienaMap) map = fixture_map_new (PIENA_SHAPE_DIAMOND, 40, 40);
  g_autoptr (PienaCells) region = piena_cells_new ();
  const PienaCell hole = { 22, 4 }, bump = { 19, 4 }, speck = { 5, 20 };

  piena_region_add_area (region, PIENA_AREA (20, 2, 6, 6));
  piena_region_add_area (region, PIENA_AREA (26, 4, 14, 1));
  piena_cells_set (region, hole, 0);
  piena_cells_set (region, bump, 1);
  piena_cells_set (region, speck, 1);

  g_autoptr (PienaCells) smooth =
      piena_region_reshape (region, piena_map_get_grid (map), PIENA_RESHAPE_SMOOTH);
  g_assert_true (piena_cells_get (smooth, hole));
  g_assert_false (piena_cells_get (smooth, bump) || piena_cells_get (smooth, speck));
  PIENA_FOR_CELLS (cell, PIENA_AREA (20, 4, 20, 1))
    g_assert_true (piena_cells_get (smooth, cell));
}

/* With a @target of NULL it leads nowhere. */
static guint
add_teleport (Desk *desk, PienaCell at, const PienaCell *target)
{
  piena_toolbox_set_tool_id (desk->toolbox, "teleport");
  desk_click (desk, at.pie, at.na);
  piena_toolbox_leave (desk->toolbox);

  guint id = g_array_index (piena_editor_get_objects (desk->editor), guint, 0);
  PienaObject *teleport = piena_object_copy (piena_map_get_object (desk->map, id));
  for (int i = 0; target && i < 2; i++)
    {
      PienaProperty *number =
          piena_property_new (i ? PIENA_KEY_TARGET_NA : PIENA_KEY_TARGET_PIE, PIENA_PROPERTY_INT);

      number->integer = i ? target->na : target->pie;
      piena_properties_set (&teleport->properties, number->name, number);
    }
  piena_history_begin (desk->history, "Aim");
  piena_edit_set_object (desk->history, teleport);
  piena_history_commit (desk->history);
  return id;
}

static void
assert_leads_to (Desk *desk, guint id, PienaCell cell)
{
  g_autoptr (PienaObjectIndex) index = piena_object_index_new (desk->map);
  PienaPlace place;

  g_assert_true (piena_object_index_find_arrival (index, piena_object_index_get_object (index, id), &place));
  g_assert_true (piena_cell_equal (place.cell, cell));
}

static void
test_the_way_back (void)
{
  g_autoptr (Desk) desk = desk_new (PIENA_SHAPE_DIAMOND);
  g_autoptr (GError) error = NULL;
  const PienaCell gate = { 18, 2 }, shore = { 25, 9 }, cave = { 30, 3 };
  guint there = add_teleport (desk, gate, &shore), steps = piena_history_get_position (desk->history);
  guint back = piena_add_way_back (desk->editor, desk->map, NULL, there, NULL);

  g_assert_true (piena_cell_equal (piena_object_get_cell (piena_map_get_object (desk->map, back)), shore));
  assert_leads_to (desk, back, gate);
  g_assert_cmpuint (piena_add_way_back (desk->editor, desk->map, NULL, there, &error), ==, 0);
  g_assert_nonnull (error);
  g_assert_cmpuint (piena_history_get_position (desk->history), ==, steps + 1);

  guint waiting = add_teleport (desk, cave, NULL);
  g_assert_false (piena_object_can_have_way_back (piena_map_get_object (desk->map, waiting), desk->map));
  there = add_teleport (desk, PIENA_CELL (20, 12), &cave);
  g_assert_cmpuint (piena_add_way_back (desk->editor, desk->map, NULL, there, NULL), ==, waiting);
  assert_leads_to (desk, waiting, PIENA_CELL (20, 12));

  there = add_teleport (desk, PIENA_CELL (22, 12), &PIENA_CELL (-5, -5));
  g_assert_cmpuint (piena_add_way_back (desk->editor, desk->map, NULL, there, NULL), ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/regions/overlap-and-leave-passability-alone",
                   test_regions_overlap_and_leave_passability_alone);
  g_test_add_func ("/regions/survive-files", test_regions_survive_files);
  g_test_add_func ("/regions/follow-resizing-and-turning", test_regions_follow_resizing_and_turning);
  g_test_add_func ("/regions/a-pasted-region-stays-that-region", test_a_pasted_region_stays_that_region);
  g_test_add_func ("/costs/paths-cost-the-least", test_paths_cost_the_least);
  g_test_add_func ("/costs/a-cost-slows-the-walker", test_a_cost_slows_the_walker);
  g_test_add_func ("/wand/follows-colours-and-its-tolerance",
                   test_the_wand_follows_colours_and_its_tolerance);
  g_test_add_func ("/reshape/growing-and-shrinking", test_growing_and_shrinking_look_at_every_neighbour);
  g_test_add_func ("/reshape/smoothing-keeps-a-thin-road", test_smoothing_keeps_a_thin_road);
  g_test_add_func ("/teleports/the-way-back", test_the_way_back);
  return g_test_run ();
}

/* Working on storeys, and the ramp tool. */
#include "edit/cells/mix.h"
#include "edit/cells/region.h"
#include "edit/editor/layers.h"
#include "edit/editor/prefabs.h"
#include "edit/editor/selection.h"
#include "edit/editor/storeys.h"
#include "support/desk.h"

#include <math.h>

#define STOREY 3 /* levels: the height of the starter art's walls */

enum
{
  BOARDS = 880,
  PAVED_RAMP = 912,
};

static void
click_at (Desk *desk, int pie, int na, double level)
{
  desk_move_above (desk, pie, na, level);
  desk_press (desk, PIENA_BUTTON_PRIMARY);
  desk_release (desk);
  piena_toolbox_leave (desk->toolbox);
}

static PienaLayer *
find_layer (Desk *desk, double level, PienaLayerType type)
{
  g_autoptr (GPtrArray) layers = piena_map_list_storey_layers (desk->map, level);

  for (guint i = 0; i < layers->len; i++)
    if (piena_layer_get_layer_type (layers->pdata[i]) == type)
      return layers->pdata[i];
  g_assert_not_reached ();
}

static const GPtrArray *
things_at (Desk *desk, double level)
{
  return desk_objects (desk, find_layer (desk, level, PIENA_LAYER_OBJECTS));
}

static PienaTile
floor_at (Desk *desk, double level, int pie, int na)
{
  return piena_cells_get (piena_layer_get_cells (find_layer (desk, level, PIENA_LAYER_TILES)),
                          PIENA_CELL (pie, na));
}

/* A crate on boards at (20, 4), on the ground and on the storey above, which is current. */
static Desk *
make_tower (void)
{
  Desk *desk = desk_new (PIENA_SHAPE_DIAMOND);

  for (int level = 0; level <= STOREY; level += STOREY)
    {
      if (level > 0)
        g_assert_true (piena_storeys_add (desk->editor, 1, NULL));
      desk_choose (desk, "brush", BOARDS);
      click_at (desk, 20, 4, level);
      desk_choose (desk, "place", CRATE);
      click_at (desk, 20, 4, level);
    }
  return desk;
}

static void
select_cell (Desk *desk, int pie, int na)
{
  PienaCells *cells = piena_cells_new ();

  piena_cells_set (cells, PIENA_CELL (pie, na), 1);
  piena_editor_select_objects (desk->editor, NULL, 0);
  piena_editor_select_cells (desk->editor, cells);
}

static void
test_storeys_are_added_in_order_and_undone (void)
{
  g_autoptr (Desk) desk = desk_new (PIENA_SHAPE_DIAMOND);
  g_autofree char *before = desk_dup_text (desk);
  static const int steps[] = { 1, -1, 1 }, levels[] = { STOREY, -STOREY, 2 * STOREY };

  for (guint i = 0; i < G_N_ELEMENTS (steps); i++)
    {
      g_assert_true (piena_storeys_add (desk->editor, steps[i], NULL));
      g_assert_cmpfloat (piena_editor_get_level (desk->editor), ==, levels[i]);
      g_assert_false (piena_editor_is_whole (desk->editor));
    }

  const GPtrArray *top = piena_layer_get_children (piena_map_get_root (desk->map));
  for (guint i = 1; i < top->len; i++)
    g_assert_cmpfloat (piena_layer_get_level (top->pdata[i - 1]), <=, piena_layer_get_level (top->pdata[i]));
  g_assert_cmpstr (piena_map_get_storey_name (desk->map, 2 * STOREY), ==, "Storey 2");
  g_assert_false (piena_storeys_find_next (desk->editor, 1, NULL));

  for (guint i = 0; i < G_N_ELEMENTS (steps); i++)
    piena_history_undo (desk->history);
  g_autofree char *after = desk_dup_text (desk);
  g_assert_cmpstr (after, ==, before);
  g_assert_true (piena_editor_get_layer (desk->editor) == desk->ground);
}

static void
test_tools_aim_at_the_current_storey (void)
{
  g_autoptr (Desk) desk = make_tower ();
  const PienaObject *crate = things_at (desk, STOREY)->pdata[0];

  g_assert_cmphex (floor_at (desk, STOREY, 20, 4), ==, desk_tile (desk, BOARDS));
  g_assert_cmpfloat (crate->at.pie, ==, 20);
  g_assert_cmpfloat (crate->at.na, ==, 4);
  g_assert_cmpfloat (crate->z, ==, 0);

  /* What stands below leaves the room above it free. */
  desk_choose (desk, "eraser", CRATE);
  click_at (desk, 20, 4, STOREY);
  g_assert_cmpuint (things_at (desk, STOREY)->len, ==, 0);
  desk_choose (desk, "fill", CRATE);
  click_at (desk, 20, 4, STOREY);
  g_assert_cmpuint (things_at (desk, STOREY)->len, ==, 1);
  g_assert_cmpuint (things_at (desk, 0)->len, ==, 1);

  desk_choose (desk, "spawn", CRATE);
  click_at (desk, 21, 4, STOREY);
  const PienaObject *spawn =
      piena_map_get_object (desk->map, g_array_index (piena_editor_get_objects (desk->editor), guint, 0));
  g_assert_cmpfloat (piena_map_get_object_level (desk->map, spawn), ==, STOREY);
  g_assert_cmpfloat (spawn->at.pie, ==, 21);

  desk_choose (desk, "raise", CRATE);
  click_at (desk, 22, 4, STOREY);
  g_assert_true (piena_cells_is_empty (piena_map_get_elevation (desk->map)));
}

static void
test_other_storeys_are_out_of_reach_unless_all_show (void)
{
  g_autoptr (Desk) desk = make_tower ();
  guint below = ((PienaObject *) things_at (desk, 0)->pdata[0])->id;

  desk_choose (desk, "select-objects", CRATE);
  click_at (desk, 20, 4, 0.5);
  g_assert_false (piena_editor_is_selected (desk->editor, below));
  piena_selection_select_all_objects (desk->editor);
  g_assert_cmpuint (piena_editor_get_objects (desk->editor)->len, ==, 1);

  piena_editor_set_whole (desk->editor, TRUE);
  piena_selection_select_all_objects (desk->editor);
  g_assert_cmpuint (piena_editor_get_objects (desk->editor)->len, ==, 2);
  piena_storeys_go_to (desk->editor, 0);
  g_assert_cmpuint (piena_editor_get_objects (desk->editor)->len, ==, 1);
  g_assert_true (piena_editor_is_selected (desk->editor, below));
}

static void
paste_copy_of_cell (Desk *desk, double to_level, int by)
{
  g_autoptr (PienaMap) fragment =
      piena_selection_capture (desk->editor, piena_editor_get_cells (desk->editor), TRUE);

  piena_storeys_go_to (desk->editor, to_level);
  piena_history_begin (desk->history, "Paste");
  g_array_unref (piena_fragment_paste (fragment, desk->editor, PIENA_CELL (by, 0)));
  piena_history_commit (desk->history);
}

static void
test_copies_go_to_the_current_storey_and_keep_their_distances (void)
{
  g_autoptr (Desk) desk = make_tower ();

  select_cell (desk, 20, 4);
  paste_copy_of_cell (desk, 0, 2);
  g_assert_cmphex (floor_at (desk, 0, 22, 4), ==, desk_tile (desk, BOARDS));
  g_assert_cmphex (floor_at (desk, STOREY, 22, 4), ==, 0);
  g_assert_cmpuint (things_at (desk, 0)->len, ==, 2);

  piena_editor_set_whole (desk->editor, TRUE);
  select_cell (desk, 20, 4);
  paste_copy_of_cell (desk, STOREY, 4);
  g_assert_cmphex (floor_at (desk, 0, 24, 4), ==, 0);
  g_assert_cmphex (floor_at (desk, STOREY, 24, 4), ==, desk_tile (desk, BOARDS));
  g_assert_cmphex (floor_at (desk, 2 * STOREY, 24, 4), ==, desk_tile (desk, BOARDS));
  g_assert_cmpuint (things_at (desk, 2 * STOREY)->len, ==, 1);
}

static void
test_a_prefab_brings_its_storeys (void)
{
  g_autoptr (Desk) desk = make_tower (), other = desk_new (PIENA_SHAPE_DIAMOND);
  g_autoptr (GFile) file = g_file_new_for_path ("/tower.piena-prefab");
  PienaCell origin;

  piena_editor_set_whole (desk->editor, TRUE);
  select_cell (desk, 20, 4);

  g_autoptr (PienaMap) contents = piena_selection_make_prefab (desk->editor, &origin, NULL);
  g_autoptr (PienaPrefab) prefab = piena_prefab_new (file, contents);
  g_autoptr (PienaMap) fragment = piena_fragment_new_instance (prefab, piena_map_get_grid (other->map));
  piena_history_begin (other->history, "Place");
  g_array_unref (piena_fragment_paste (fragment, other->editor, PIENA_CELL (25, 6)));
  piena_history_commit (other->history);
  g_assert_cmphex (floor_at (other, 0, 25, 6), ==, desk_tile (other, BOARDS));
  g_assert_cmphex (floor_at (other, STOREY, 25, 6), ==, desk_tile (other, BOARDS));
  g_assert_cmpuint (things_at (other, STOREY)->len, ==, 1);
}

static void
test_layers_stay_on_their_storey (void)
{
  g_autoptr (Desk) desk = make_tower ();
  const PienaObject *crate = things_at (desk, STOREY)->pdata[0];

  piena_editor_set_layer (desk->editor, piena_map_find_storey_group (desk->map, STOREY));
  g_assert_cmpfloat (piena_layer_get_level (piena_layers_add (desk->editor, PIENA_LAYER_WALK)), ==, STOREY);
  piena_editor_set_layer (desk->editor, piena_map_find_storey_group (desk->map, STOREY));
  piena_layers_ungroup (desk->editor);
  g_assert_cmpfloat (piena_map_get_object_level (desk->map, crate), ==, STOREY);
}

/* A lawn with a hill of 4×4 cells from (22, 6). */
static Desk *
make_hill (int level)
{
  Desk *desk = desk_new (PIENA_SHAPE_DIAMOND);
  g_autoptr (PienaCells) lawn = piena_cells_new (), hill = piena_cells_new ();
  g_autoptr (PienaMix) grass = piena_mix_new (0), levels = piena_mix_new (0);

  piena_region_add_area (lawn, PIENA_AREA (16, 0, 20, 16));
  piena_region_add_area (hill, PIENA_AREA (22, 6, 4, 4));
  piena_mix_add (grass, desk_tile (desk, GRASS), 1);
  piena_mix_add (levels, level, 1);
  piena_history_begin (desk->history, "Set Up");
  piena_edit_paint (desk->history, desk->ground, lawn, grass);
  piena_edit_paint (desk->history, NULL, hill, levels);
  piena_history_commit (desk->history);
  return desk;
}

static void
drag_round_the_top (Desk *desk)
{
  static const PienaCell way[] = { { 25, 6 }, { 25, 9 }, { 22, 9 }, { 22, 6 } };

  desk_move (desk, 22, 6);
  desk_press (desk, PIENA_BUTTON_PRIMARY);
  for (guint i = 0; i < G_N_ELEMENTS (way); i++)
    desk_move (desk, way[i].pie, way[i].na);
  desk_release (desk);
  piena_toolbox_leave (desk->toolbox);
}

/* The hill becomes a pyramid without its tip, which is known without the tool's rules. */
static void
test_a_ramp_round_a_hill_leaves_no_step (void)
{
  for (int level = 1; level <= 3; level++)
    {
      g_autoptr (Desk) desk = make_hill (level);

      desk_choose (desk, "ramp", GRASS);
      drag_round_the_top (desk);

      const GPtrArray *slopes = desk_objects (desk, desk->things);
      g_assert_cmpuint (slopes->len, ==, (4 + 2 * level) * (4 + 2 * level) - 16);
      for (guint i = 0; i < slopes->len; i++)
        for (int corner = 0; corner < 4; corner++)
          {
            const PienaObject *slope = slopes->pdata[i];
            PienaSpot within = { corner & 1, corner >> 1 };
            double away =
                fmax (fabs (slope->at.pie + within.pie - 24), fabs (slope->at.na + within.na - 8)) - 2;

            g_assert_cmpfloat (piena_map_get_object_level (desk->map, slope)
                                   + piena_element_get_slope_at (
                                       piena_map_get_element (desk->map, slope->tile), slope->tile, within),
                               ==, level - away);
          }
    }
}

static void
test_a_ramp_replaces_the_old_one_and_needs_no_corners (void)
{
  g_autoptr (Desk) desk = make_hill (1);

  desk_choose (desk, "ramp", PAVED_RAMP);
  drag_round_the_top (desk);
  g_assert_cmpuint (desk_objects (desk, desk->things)->len, ==, 16);
  for (int again = 0; again < 2; again++)
    {
      desk_choose (desk, "ramp", GRASS);
      drag_round_the_top (desk);
      g_assert_cmpuint (desk_objects (desk, desk->things)->len, ==, 20);
    }
}

static void
test_a_cliff_that_is_too_high_gets_no_ramp (void)
{
  g_autoptr (Desk) desk = make_hill (9);
  g_autofree char *before = desk_dup_text (desk);

  desk_choose (desk, "ramp", GRASS);
  desk_move (desk, 26, 7);
  g_assert_nonnull (g_strrstr (piena_toolbox_get_hint (desk->toolbox), "do not add up"));
  click_at (desk, 26, 7, 0);

  g_autofree char *after = desk_dup_text (desk);
  g_assert_cmpstr (after, ==, before);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/storeys/are-added-in-order-and-undone", test_storeys_are_added_in_order_and_undone);
  g_test_add_func ("/storeys/tools-aim-at-the-current-one", test_tools_aim_at_the_current_storey);
  g_test_add_func ("/storeys/others-are-out-of-reach", test_other_storeys_are_out_of_reach_unless_all_show);
  g_test_add_func ("/storeys/copies-keep-their-distances",
                   test_copies_go_to_the_current_storey_and_keep_their_distances);
  g_test_add_func ("/storeys/a-prefab-brings-its-own", test_a_prefab_brings_its_storeys);
  g_test_add_func ("/storeys/layers-stay-on-theirs", test_layers_stay_on_their_storey);
  g_test_add_func ("/ramp/leaves-no-step", test_a_ramp_round_a_hill_leaves_no_step);
  g_test_add_func ("/ramp/replaces-the-old-one", test_a_ramp_replaces_the_old_one_and_needs_no_corners);
  g_test_add_func ("/ramp/too-high", test_a_cliff_that_is_too_high_gets_no_ramp);
  return g_test_run ();
}

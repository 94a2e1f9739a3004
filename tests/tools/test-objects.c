#include "edit/editor/selection.h"
#include "edit/editor/targets.h"
#include "support/asserts.h"
#include "support/desk.h"
#include "support/fixtures.h"

#define HOUSE_ID 1
#define DOOR_ID 2

static PienaObject *
get (Desk *desk, guint id)
{
  piena_toolbox_leave (desk->toolbox);
  return piena_map_get_object (desk->map, id);
}

static void
drag (Desk *desk, int pie, int na, int to_pie, int to_na)
{
  desk_drag (desk, PIENA_BUTTON_PRIMARY, PIENA_CELL (pie, na), PIENA_CELL (to_pie, to_na));
}

static guint
count_selected (Desk *desk)
{
  return piena_editor_get_objects (desk->editor)->len;
}

/* A selected house on the 3×2 cells from (20, 5), and its door at (22, 7). */
static Desk *
desk_with_house (PienaShape shape)
{
  Desk *desk = desk_new (shape);

  fixture_add_object (desk->map, desk_tile (desk, HOUSE), 20, 5);
  piena_map_flush (desk->map);
  piena_toolbox_set_tool_id (desk->toolbox, "area");
  desk_click (desk, 22, 7);
  piena_toolbox_set_tool_id (desk->toolbox, "select-objects");
  desk_click (desk, 21, 5);
  return desk;
}

static void
test_an_object_starts_in_the_staggered_cell_that_was_clicked (void)
{
  g_autoptr (Desk) desk = desk_new (PIENA_SHAPE_STAGGERED);
  /* From the cell's top vertex: its middle, and just inside each vertex. */
  static const PienaPoint within[] = { { 0, 16 }, { 0, 2 }, { 29, 16 }, { 0, 30 }, { -29, 16 } };

  desk_choose (desk, "brush", OAK);
  for (int row = 7; row <= 8; row++)
    for (int i = 0; i < (int) G_N_ELEMENTS (within); i++)
      {
        desk->pointer.point =
            PIENA_POINT (64 * (i + 2) + 32 * (row % 2) + within[i].x, 16 * row + within[i].y);
        desk_press (desk, PIENA_BUTTON_PRIMARY);
        desk_release (desk);
        assert_point (piena_grid_project (piena_map_get_grid (desk->map), desk_last_object (desk)->at, 0),
                      64 * (i + 2) + 32 * (row % 2), 16 * row);
      }
}

static void
test_ctrl_places_between_cells (void)
{
  g_autoptr (Desk) desk = desk_new (PIENA_SHAPE_DIAMOND);

  desk_choose (desk, "place", OAK);
  desk->pointer.modifiers = PIENA_MOD_CTRL;
  desk_move_above (desk, 4.25, 6.5, 0);
  desk_press (desk, PIENA_BUTTON_PRIMARY);
  desk_release (desk);
  g_assert_cmpfloat (desk_last_object (desk)->at.pie, ==, 4.25);
  g_assert_cmpfloat (desk_last_object (desk)->at.na, ==, 6.5);
}

static void
test_a_collision_warns_and_a_drag_avoids_it (void)
{
  g_autoptr (Desk) desk = desk_with_house (PIENA_SHAPE_DIAMOND);

  desk_choose (desk, "brush", CRATE);
  desk_move (desk, 22, 6);
  g_assert_nonnull (strstr (piena_toolbox_get_hint (desk->toolbox), "collides"));
  desk_move (desk, 23, 6);
  g_assert_null (strstr (piena_toolbox_get_hint (desk->toolbox), "collides"));

  drag (desk, 18, 6, 24, 6);
  desk_click (desk, 18, 6);
  g_assert_cmpuint (desk_objects (desk, desk->things)->len, ==, 1 + 4);
}

static void
test_things_stack_on_what_is_under_the_pointer (void)
{
  g_autoptr (Desk) desk = desk_new (PIENA_SHAPE_DIAMOND);

  desk_choose (desk, "brush", CRATE);
  desk_set_option (desk, stack, TRUE);
  for (int level = 0; level < 3; level++)
    {
      desk_move_above (desk, 8, 8, level);
      desk_move_above (desk, 8.01, 8, level);
      g_assert_null (strstr (piena_toolbox_get_hint (desk->toolbox), "collides"));
      desk_press (desk, PIENA_BUTTON_PRIMARY);
      desk_release (desk);
      assert_cell (desk_last_object (desk)->at, 8, 8);
      g_assert_cmpfloat (desk_last_object (desk)->z, ==, level);
    }

  fixture_add_object (desk->map, desk_tile (desk, BRIDGE), 20, 20);
  piena_map_flush (desk->map);
  desk_move_above (desk, 22, 20, 1);
  desk_press (desk, PIENA_BUTTON_PRIMARY);
  desk_release (desk);
  assert_cell (desk_last_object (desk)->at, 22, 20);
  g_assert_cmpfloat (desk_last_object (desk)->z, ==, 1);
}

static void
test_a_hotspot_gets_its_layer_and_parent_in_one_step (void)
{
  g_autoptr (Desk) desk = desk_with_house (PIENA_SHAPE_DIAMOND);
  PienaLayer *layer = piena_map_get_layer (desk->map, get (desk, DOOR_ID)->layer);

  g_assert_cmpstr (piena_layer_get_info (layer)->name, ==, "Hotspots");
  g_assert_cmpuint (get (desk, DOOR_ID)->parent, ==, HOUSE_ID);
  g_assert_cmpuint (piena_history_count (desk->history), ==, 1);

  piena_toolbox_set_tool_id (desk->toolbox, "teleport");
  drag (desk, 2, 2, 3, 4);
  g_assert_cmpstr (desk_last_object (desk)->class_name, ==, "teleport");
  g_assert_cmpuint (desk_last_object (desk)->parent, ==, 0);
  assert_cell (desk_last_object (desk)->size, 2, 3);
  piena_toolbox_set_tool_id (desk->toolbox, "spawn");
  desk_click (desk, 9, 9);
  desk_click (desk, 9, 10);
  g_assert_cmpstr (desk_last_object (desk)->name, ==, "start 2");
  g_assert_true (piena_editor_is_selected (desk->editor, desk_last_object (desk)->id));
  g_assert_cmpuint (desk_objects (desk, layer)->len, ==, 4);

  /* Pictures never go among the hotspots. */
  piena_editor_set_layer (desk->editor, layer);
  piena_toolbox_set_tool_id (desk->toolbox, "npc");
  desk_click (desk, 12, 12);
  g_assert_cmpuint (desk_last_object (desk)->layer, ==, piena_layer_get_id (desk->things));

  piena_history_go_to (desk->history, 0);
  g_assert_cmpuint (piena_layer_get_children (piena_map_get_root (desk->map))->len, ==, 2);
}

static void
test_children_move_with_their_parent (void)
{
  g_autoptr (Desk) desk = desk_with_house (PIENA_SHAPE_STAGGERED);

  drag (desk, 21, 5, 25, 8);
  assert_cell (get (desk, HOUSE_ID)->at, 24, 8);
  assert_cell (get (desk, DOOR_ID)->at, 26, 10);

  guint steps = piena_history_count (desk->history);
  piena_toolbox_key (desk->toolbox, PIENA_KEY_RIGHT, 0);
  piena_toolbox_key (desk->toolbox, PIENA_KEY_UP, 0);
  assert_cell (get (desk, DOOR_ID)->at, 27, 9);
  g_assert_cmpuint (piena_history_count (desk->history), ==, steps + 1);

  g_assert_true (piena_selection_lift (desk->editor, 1, NULL));
  g_assert_cmpfloat (get (desk, DOOR_ID)->z, ==, 1);
}

static void
test_nudging_stops_at_the_edge (void)
{
  g_autoptr (Desk) desk = desk_with_house (PIENA_SHAPE_DIAMOND);

  for (int i = 0; i < 8; i++)
    piena_toolbox_key (desk->toolbox, PIENA_KEY_UP, 0);
  assert_cell (get (desk, HOUSE_ID)->at, 20, 0);
}

static void
test_clicking_an_element_leaves_a_walk_layer_and_takes_the_brush (void)
{
  g_autoptr (Desk) desk = desk_new (PIENA_SHAPE_DIAMOND);

  desk_choose (desk, "terrain", WATER);
  piena_toolbox_take_up_elements (desk->toolbox);
  g_assert_cmpstr (piena_toolbox_get_tool_id (desk->toolbox), ==, "terrain");

  piena_editor_set_layer (desk->editor, piena_map_add_layer (desk->map, NULL, PIENA_LAYER_WALK, "Paths"));
  desk_choose (desk, "terrain", OAK);
  piena_toolbox_take_up_elements (desk->toolbox);
  desk_click (desk, 3, 3);
  g_assert_cmpuint (desk_last_object (desk)->tile, ==, desk_tile (desk, OAK));
}

static void
test_going_from_ground_to_things_takes_the_brush (void)
{
  g_autoptr (Desk) desk = desk_new (PIENA_SHAPE_DIAMOND);

  desk_choose (desk, "fill", GRASS);
  desk_click (desk, 3, 3);
  desk_choose (desk, "fill", WATER);
  piena_toolbox_take_up_elements (desk->toolbox);
  g_assert_cmpstr (piena_toolbox_get_tool_id (desk->toolbox), ==, "fill");
  desk_choose (desk, "fill", OAK);
  piena_toolbox_take_up_elements (desk->toolbox);
  g_assert_cmpstr (piena_toolbox_get_tool_id (desk->toolbox), ==, "brush");

  /* A tool that was chosen for the purpose stays. */
  desk_choose (desk, "rectangle", OAK);
  piena_toolbox_take_up_elements (desk->toolbox);
  g_assert_cmpstr (piena_toolbox_get_tool_id (desk->toolbox), ==, "rectangle");
}

static void
test_a_flipped_object_stays_on_its_cells_and_twice_restores_it (void)
{
  g_autoptr (Desk) desk = desk_with_house (PIENA_SHAPE_STAGGERED);
  g_autofree char *before = desk_dup_text (desk);

  g_assert_true (piena_toolbox_flip (desk->toolbox, PIENA_MIRROR_HORIZONTAL, NULL));
  assert_same (piena_map_get_object_area (desk->map, get (desk, HOUSE_ID)), PIENA_AREA (20, 5, 2, 3));
  drag (desk, 22, 7, 22, 7);
  g_assert_true (piena_editor_is_selected (desk->editor, DOOR_ID));
  desk_click (desk, 20, 6);
  g_assert_true (piena_toolbox_flip (desk->toolbox, PIENA_MIRROR_HORIZONTAL, NULL));

  g_autofree char *after = desk_dup_text (desk);
  g_assert_cmpstr (after, ==, before);

  piena_editor_select_objects (desk->editor, &(guint){ DOOR_ID }, 1);
  piena_toolbox_key (desk->toolbox, PIENA_KEY_LEFT, 0);
  piena_editor_select_objects (desk->editor, &(guint){ HOUSE_ID }, 1);
  g_assert_true (piena_toolbox_flip (desk->toolbox, PIENA_MIRROR_HORIZONTAL, NULL));
  assert_cell (get (desk, DOOR_ID)->at, 22, 6);
}

static void
test_children_are_duplicated_pasted_and_deleted_with_their_parent (void)
{
  g_autoptr (Desk) desk = desk_with_house (PIENA_SHAPE_DIAMOND);
  g_autoptr (PienaMap) fragment = piena_selection_copy (desk->editor, FALSE);

  g_assert_true (piena_selection_duplicate (desk->editor, FALSE, NULL));
  g_assert_false (
      piena_area_overlaps (piena_map_get_object_area (desk->map, get (desk, 3)), PIENA_AREA (20, 5, 3, 2)));
  g_assert_cmpuint (get (desk, 4)->parent, ==, 3);
  g_assert_true (piena_selection_delete (desk->editor, FALSE, "Delete", NULL));
  g_assert_cmpuint (piena_map_count_objects (desk->map), ==, 2);

  desk_move (desk, 5, 30);
  g_assert_true (piena_toolbox_paste (desk->toolbox, fragment, NULL));
  assert_cell (get (desk, 5)->at, 4, 29);
  g_assert_cmpuint (get (desk, 6)->parent, ==, 5);
  g_assert_cmpuint (get (desk, 6)->layer, ==, get (desk, DOOR_ID)->layer);

  piena_toolbox_set_tool_id (desk->toolbox, "eraser");
  desk_click (desk, 5, 29);
  g_assert_null (get (desk, 6));
  g_assert_cmpuint (piena_map_count_objects (desk->map), ==, 2);
}

static void
test_a_child_on_a_locked_layer_holds_its_parent (void)
{
  g_autoptr (Desk) desk = desk_with_house (PIENA_SHAPE_DIAMOND);
  g_autoptr (GError) error = NULL;

  piena_layer_get_info (piena_map_get_layer (desk->map, get (desk, DOOR_ID)->layer))->locked = TRUE;
  drag (desk, 21, 5, 25, 8);
  assert_cell (get (desk, HOUSE_ID)->at, 20, 5);
  g_assert_false (piena_selection_delete (desk->editor, FALSE, "Delete", &error));
  g_assert_nonnull (strstr (error->message, "“Hotspots” is locked"));
}

static void
test_attaching_never_makes_a_ring (void)
{
  g_autoptr (Desk) desk = desk_with_house (PIENA_SHAPE_DIAMOND);

  piena_history_begin (desk->history, "Attach");
  g_assert_false (piena_edit_set_parent (desk->history, HOUSE_ID, DOOR_ID));
  piena_history_commit (desk->history);

  piena_editor_select_objects (desk->editor, &(guint){ DOOR_ID }, 1);
  g_assert_true (piena_selection_detach (desk->editor, NULL));
  g_assert_cmpuint (get (desk, DOOR_ID)->parent, ==, 0);
  piena_editor_select_objects (desk->editor, (guint[]){ DOOR_ID, HOUSE_ID }, 2);
  g_assert_true (piena_selection_attach (desk->editor, NULL));
  g_assert_cmpuint (get (desk, DOOR_ID)->parent, ==, HOUSE_ID);
  g_assert_cmpuint (get (desk, HOUSE_ID)->parent, ==, 0);
}

static void
test_band_shift_and_alt_select (void)
{
  g_autoptr (Desk) desk = desk_with_house (PIENA_SHAPE_DIAMOND);
  guint hidden = fixture_add_object (desk->map, desk_tile (desk, CRATE), 19, 4);

  fixture_add_object (desk->map, desk_tile (desk, CRATE), 5, 30);
  piena_map_flush (desk->map);
  desk->pointer.modifiers = PIENA_MOD_ALT;
  desk_click (desk, 19, 4);
  g_assert_true (piena_editor_is_selected (desk->editor, hidden));
  g_assert_cmpuint (count_selected (desk), ==, 1);

  desk->pointer.modifiers = PIENA_MOD_SHIFT;
  desk_click (desk, 5, 30);
  g_assert_cmpuint (count_selected (desk), ==, 2);
  desk_click (desk, 5, 30);
  g_assert_cmpuint (count_selected (desk), ==, 1);

  desk->pointer.modifiers = 0;
  drag (desk, 8, 4, 34, 8);
  g_assert_cmpuint (count_selected (desk), ==, 3);
  desk_click (desk, 35, 35);
  g_assert_cmpuint (count_selected (desk), ==, 0);

  desk_move (desk, 5, 30);
  desk_press (desk, PIENA_BUTTON_SECONDARY);
  g_assert_true (desk_release (desk));
  g_assert_cmpuint (count_selected (desk), ==, 1);
}

static void
double_click_at (Desk *desk, double pie, double na)
{
  desk_move_above (desk, pie - 0.5, na - 0.5, 0);
  for (int i = 0; i < 2; i++)
    {
      desk_press (desk, PIENA_BUTTON_PRIMARY);
      desk_release (desk);
    }
}

static void
drag_corner (Desk *desk, PienaSpot from, PienaSpot to)
{
  desk_move_above (desk, from.pie - 0.5, from.na - 0.5, 0);
  desk_press (desk, PIENA_BUTTON_PRIMARY);
  desk_move_above (desk, to.pie - 0.5, to.na - 0.5, 0);
  desk_release (desk);
}

static void
test_handles_resize_areas_and_reshape_polygons (void)
{
  g_autoptr (Desk) desk = desk_new (PIENA_SHAPE_DIAMOND);

  piena_toolbox_set_tool_id (desk->toolbox, "area");
  drag (desk, 2, 2, 4, 4);
  piena_toolbox_set_tool_id (desk->toolbox, "select-objects");
  drag_corner (desk, PIENA_SPOT (5, 2), PIENA_SPOT (8.1, 0.9));
  assert_same (piena_map_get_object_area (desk->map, desk_last_object (desk)), PIENA_AREA (2, 1, 6, 4));

  piena_toolbox_set_tool_id (desk->toolbox, "outline");
  drag_corner (desk, PIENA_SPOT (10, 10), PIENA_SPOT (10, 10));
  drag_corner (desk, PIENA_SPOT (16, 10), PIENA_SPOT (16, 10));
  double_click_at (desk, 10, 16);
  g_assert_cmpuint (desk_last_object (desk)->points->len, ==, 3);

  piena_toolbox_set_tool_id (desk->toolbox, "select-objects");
  double_click_at (desk, 13, 13);
  drag_corner (desk, PIENA_SPOT (13, 13), PIENA_SPOT (18, 17));
  assert_cell (g_array_index (desk_last_object (desk)->points, PienaSpot, 2), 8, 7);
  double_click_at (desk, 16, 10);
  double_click_at (desk, 10, 16);
  g_assert_cmpuint (desk_last_object (desk)->points->len, ==, 3);
  assert_cell (g_array_index (desk_last_object (desk)->points, PienaSpot, 1), 8, 7);
}

static void
test_objects_go_to_another_layer_by_pasting_or_moving (void)
{
  g_autoptr (Desk) desk = desk_with_house (PIENA_SHAPE_DIAMOND);
  PienaLayer *props = piena_map_add_layer (desk->map, NULL, PIENA_LAYER_OBJECTS, "Props");
  guint house = ((PienaObject *) desk_objects (desk, desk->things)->pdata[0])->id;

  g_assert_true (piena_selection_move_to_layer (desk->editor, props, NULL));
  g_assert_cmpuint (desk_objects (desk, props)->len, ==, 1);
  g_assert_cmpuint (((PienaObject *) desk_objects (desk, props)->pdata[0])->id, ==, house);
  piena_history_undo (desk->history);
  g_assert_cmpuint (desk_objects (desk, props)->len, ==, 0);

  guint crate = fixture_add_object (desk->map, desk_tile (desk, CRATE), 30, 5);
  piena_editor_select_objects (desk->editor, &crate, 1);
  g_autoptr (PienaMap) copied = piena_selection_copy (desk->editor, FALSE);
  guint before = desk_objects (desk, props)->len;
  for (guint i = 0; i < 2; i++)
    {
      piena_editor_set_layer (desk->editor, i ? props : desk->things);
      g_assert_true (piena_toolbox_paste (desk->toolbox, copied, NULL));
      g_assert_cmpuint (desk_objects (desk, props)->len, ==, before + i);
    }
}

static void
test_undo_brings_the_selection_back (void)
{
  g_autoptr (Desk) desk = desk_with_house (PIENA_SHAPE_DIAMOND);
  guint house = ((PienaObject *) desk_objects (desk, desk->things)->pdata[0])->id;

  g_assert_true (piena_selection_delete (desk->editor, FALSE, "Delete", NULL));
  g_assert_cmpuint (count_selected (desk), ==, 0);
  piena_history_undo (desk->history);
  g_assert_true (piena_editor_is_selected (desk->editor, house));

  desk_choose (desk, "brush", ROAD);
  desk_click (desk, 30, 3);
  piena_toolbox_set_tool_id (desk->toolbox, "select-cells");
  drag (desk, 30, 3, 31, 3);
  piena_toolbox_set_tool_id (desk->toolbox, "move");
  drag (desk, 30, 3, 30, 9);
  for (int i = 0; i < 2; i++)
    {
      (i ? piena_history_redo : piena_history_undo) (desk->history);
      g_assert_cmpint (desk_ground_id (desk, 30, i ? 9 : 3), ==, ROAD);
      assert_same (piena_cells_get_area (piena_editor_get_cells (desk->editor)),
                   PIENA_AREA (30, i ? 9 : 3, 2, 1));
    }
}

static void
test_selected_cells_flip_with_all_that_is_on_them (void)
{
  for (PienaMirror mirror = PIENA_MIRROR_HORIZONTAL; mirror <= PIENA_MIRROR_VERTICAL; mirror++)
    {
      g_autoptr (Desk) desk = desk_new (PIENA_SHAPE_STAGGERED);
      PienaCell corner = mirror == PIENA_MIRROR_HORIZONTAL ? PIENA_CELL (20, 8) : PIENA_CELL (21, 5);

      desk_choose (desk, "brush", ROAD);
      desk_click (desk, 23, 5);
      desk_choose (desk, "brush", CRATE);
      desk_click (desk, 23, 5);
      piena_toolbox_set_tool_id (desk->toolbox, "select-cells");
      desk_set_option (desk, all_layers, TRUE);
      drag (desk, 20, 5, 23, 6);
      piena_map_set_cell (desk->map, NULL, PIENA_CELL (23, 5), 2);
      g_autofree char *before = desk_dup_text (desk);

      g_assert_true (piena_toolbox_flip (desk->toolbox, mirror, NULL));
      g_assert_cmpint (desk_ground_id (desk, 23, 5), ==, -1);
      g_assert_cmpint (desk_ground_id (desk, corner.pie, corner.na), ==, ROAD);
      g_assert_cmpint (piena_map_get_level (desk->map, corner), ==, 2);
      assert_same (piena_spot_cell (desk_last_object (desk)->at), corner);
      assert_same (piena_cells_get_area (piena_editor_get_cells (desk->editor)), PIENA_AREA (20, 5, 2, 4));

      g_assert_true (piena_toolbox_flip (desk->toolbox, mirror, NULL));
      g_autofree char *after = desk_dup_text (desk);
      g_assert_cmpstr (after, ==, before);
    }
}

static void
test_a_flipped_polygon_keeps_the_first_cell_of_its_block (void)
{
  g_autoptr (Desk) desk = desk_new (PIENA_SHAPE_DIAMOND);
  guint id = fixture_add_object (desk->map, 0, 20, 5);
  PienaObject *polygon = piena_object_copy (piena_map_get_object (desk->map, id));
  static const PienaSpot points[] = { { 0, 0 }, { 4, 0 }, { 4, 2 } };

  polygon->figure = PIENA_FIGURE_POLYGON;
  polygon->points = g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (PienaSpot)), points, 3);
  piena_history_begin (desk->history, "");
  piena_edit_set_object (desk->history, polygon);
  piena_history_commit (desk->history);
  piena_editor_select_objects (desk->editor, &id, 1);
  g_assert_true (piena_selection_flip (desk->editor, FALSE, PIENA_MIRROR_VERTICAL, NULL));
  assert_same (piena_map_get_object_area (desk->map, piena_map_get_object (desk->map, id)),
               PIENA_AREA (20, 5, 2, 4));
}

static void
test_what_is_painted_from_an_object_layer_can_be_erased (void)
{
  g_autoptr (Desk) desk = desk_new (PIENA_SHAPE_DIAMOND);

  piena_editor_set_layer (desk->editor, desk->things);
  desk_choose (desk, "brush", DIRT);
  desk_click (desk, 20, 5);
  g_assert_cmpint (desk_ground_id (desk, 20, 5), ==, DIRT);
  piena_toolbox_set_tool_id (desk->toolbox, "eraser");
  desk_click (desk, 20, 5);
  g_assert_cmpint (desk_ground_id (desk, 20, 5), ==, -1);
}

static void
test_a_tall_tile_from_tiled_goes_on_the_current_layer (void)
{
  g_autoptr (Desk) desk = desk_new (PIENA_SHAPE_DIAMOND);
  PienaElement *tall = piena_element_copy (piena_map_get_element (desk->map, desk_tile (desk, OAK)));

  tall->flips_in_box = TRUE;
  tall->height = -1;
  piena_history_begin (desk->history, "");
  piena_edit_set_element (desk->history, piena_map_get_nth_palette (desk->map, 0), tall);
  piena_history_commit (desk->history);
  desk_choose (desk, "brush", OAK);
  desk_click (desk, 20, 5);
  g_assert_cmpint (desk_ground_id (desk, 20, 5), ==, OAK);
  g_assert_cmpuint (desk_objects (desk, desk->things)->len, ==, 0);

  piena_editor_set_layer (desk->editor, desk->things);
  desk_click (desk, 24, 5);
  g_assert_cmpuint (desk_objects (desk, desk->things)->len, ==, 1);
}

static void
test_a_locked_group_is_named_for_its_layers (void)
{
  g_autoptr (Desk) desk = desk_new (PIENA_SHAPE_DIAMOND);
  PienaLayer *group = piena_map_add_layer (desk->map, NULL, PIENA_LAYER_GROUP, "Upstairs");
  g_autoptr (GError) error = NULL;

  piena_layer_get_info (group)->locked = TRUE;
  g_assert_false (piena_layer_check_editable (
      piena_map_add_layer (desk->map, group, PIENA_LAYER_TILES, "Floor"), &error));
  g_assert_nonnull (strstr (error->message, "Upstairs"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/objects/an-object-starts-in-the-staggered-cell-that-was-clicked",
                   test_an_object_starts_in_the_staggered_cell_that_was_clicked);
  g_test_add_func ("/objects/ctrl-places-between-cells", test_ctrl_places_between_cells);
  g_test_add_func ("/objects/a-collision-warns-and-a-drag-avoids-it",
                   test_a_collision_warns_and_a_drag_avoids_it);
  g_test_add_func ("/objects/things-stack-on-what-is-under-the-pointer",
                   test_things_stack_on_what_is_under_the_pointer);
  g_test_add_func ("/objects/a-hotspot-gets-its-layer-and-parent-in-one-step",
                   test_a_hotspot_gets_its_layer_and_parent_in_one_step);
  g_test_add_func ("/objects/children-move-with-their-parent", test_children_move_with_their_parent);
  g_test_add_func ("/objects/a-flipped-object-stays-on-its-cells-and-twice-restores-it",
                   test_a_flipped_object_stays_on_its_cells_and_twice_restores_it);
  g_test_add_func ("/objects/children-are-duplicated-pasted-and-deleted-with-their-parent",
                   test_children_are_duplicated_pasted_and_deleted_with_their_parent);
  g_test_add_func ("/objects/a-child-on-a-locked-layer-holds-its-parent",
                   test_a_child_on_a_locked_layer_holds_its_parent);
  g_test_add_func ("/objects/attaching-never-makes-a-ring", test_attaching_never_makes_a_ring);
  g_test_add_func ("/objects/band-shift-and-alt-select", test_band_shift_and_alt_select);
  g_test_add_func ("/objects/handles-resize-areas-and-reshape-polygons",
                   test_handles_resize_areas_and_reshape_polygons);
  g_test_add_func ("/objects/nudging-stops-at-the-edge", test_nudging_stops_at_the_edge);
  g_test_add_func ("/objects/clicking-an-element-leaves-a-walk-layer-and-takes-the-brush",
                   test_clicking_an_element_leaves_a_walk_layer_and_takes_the_brush);
  g_test_add_func ("/objects/going-from-ground-to-things-takes-the-brush",
                   test_going_from_ground_to_things_takes_the_brush);
  g_test_add_func ("/objects/objects-go-to-another-layer-by-pasting-or-moving",
                   test_objects_go_to_another_layer_by_pasting_or_moving);
  g_test_add_func ("/objects/undo-brings-the-selection-back", test_undo_brings_the_selection_back);
  g_test_add_func ("/objects/selected-cells-flip-with-all-that-is-on-them",
                   test_selected_cells_flip_with_all_that_is_on_them);
  g_test_add_func ("/objects/a-flipped-polygon-keeps-the-first-cell-of-its-block",
                   test_a_flipped_polygon_keeps_the_first_cell_of_its_block);
  g_test_add_func ("/objects/what-is-painted-from-an-object-layer-can-be-erased",
                   test_what_is_painted_from_an_object_layer_can_be_erased);
  g_test_add_func ("/objects/a-tall-tile-from-tiled-goes-on-the-current-layer",
                   test_a_tall_tile_from_tiled_goes_on_the_current_layer);
  g_test_add_func ("/objects/a-locked-group-is-named-for-its-layers",
                   test_a_locked_group_is_named_for_its_layers);
  return g_test_run ();
}

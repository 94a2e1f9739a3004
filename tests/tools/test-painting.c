#include "edit/editor/selection.h"
#include "support/asserts.h"
#include "support/desk.h"

#define DRAG(desk, pie0, na0, pie1, na1)                                                                     \
  desk_drag (desk, PIENA_BUTTON_PRIMARY, PIENA_CELL (pie0, na0), PIENA_CELL (pie1, na1))

static guint64
count_cells (Desk *desk, PienaLayer *layer)
{
  piena_toolbox_leave (desk->toolbox);
  return piena_cells_count (piena_layer_get_cells (layer));
}

static PienaLayer *
add_layer (Desk *desk, PienaLayerType type)
{
  PienaLayer *layer = piena_map_add_layer (desk->map, NULL, type, "Upper");

  piena_map_flush (desk->map);
  piena_editor_set_layer (desk->editor, layer);
  return layer;
}

static void
test_a_quick_stroke_has_no_gaps (void)
{
  g_autoptr (Desk) desk = desk_new (PIENA_SHAPE_DIAMOND);

  DRAG (desk, 2, 3, 12, 3);
  desk->pointer.modifiers = PIENA_MOD_SHIFT;
  desk_click (desk, 12, 8);
  g_assert_cmpuint (count_cells (desk, desk->ground), ==, 11 + 5);
  g_assert_cmpint (desk_ground_id (desk, 7, 3), ==, GRASS);
  g_assert_cmpint (desk_ground_id (desk, 12, 6), ==, GRASS);
}

static void
count_change (guint *count)
{
  (*count)++;
}

static void
test_moving_within_a_cell_keeps_the_preview (void)
{
  g_autoptr (Desk) desk = desk_new (PIENA_SHAPE_DIAMOND);
  guint changes = 0;

  desk_move (desk, 5, 5);
  g_signal_connect_swapped (desk->map, "changed", G_CALLBACK (count_change), &changes);
  desk_move_above (desk, 5.3, 4.8, 0);
  g_assert_cmpuint (changes, ==, 0);
  desk_move_above (desk, 6, 5, 0);
  g_assert_cmpuint (changes, >, 0);
}

static void
test_the_brush_sends_each_element_to_its_layer (void)
{
  g_autoptr (Desk) desk = desk_new (PIENA_SHAPE_DIAMOND);

  desk_choose (desk, "brush", OAK);
  desk_click (desk, 4, 4);
  g_assert_null (desk_last_object (desk)->class_name);
  desk_choose (desk, "brush", FARMER);
  desk_click (desk, 8, 4);
  g_assert_cmpstr (desk_last_object (desk)->class_name, ==, "npc");
  g_assert_cmpuint (count_cells (desk, desk->ground), ==, 0);

  piena_editor_set_layer (desk->editor, desk->things);
  desk_choose (desk, "brush", DIRT);
  desk_click (desk, 1, 1);
  g_assert_cmpint (desk_ground_id (desk, 1, 1), ==, DIRT);

  PienaLayer *upper = add_layer (desk, PIENA_LAYER_TILES);
  desk_choose (desk, "brush", OAK);
  desk_click (desk, 9, 9);
  g_assert_cmpuint (count_cells (desk, upper), ==, 1);
  g_assert_cmpuint (desk_objects (desk, desk->things)->len, ==, 2);
}

static void
test_picking_respects_offsets_and_hills (void)
{
  g_autoptr (Desk) desk = desk_new (PIENA_SHAPE_DIAMOND);
  PienaLayerInfo *info = piena_layer_info_copy (piena_layer_get_info (desk->ground));

  info->offset = PIENA_POINT (0, -32);
  piena_history_begin (desk->history, "Set Up");
  piena_edit_set_layer_info (desk->history, desk->ground, info);
  piena_edit_set_cell (desk->history, NULL, PIENA_CELL (10, 10), 4);
  piena_history_commit (desk->history);

  desk_move_above (desk, 10, 10, 4 + 2);
  desk_press (desk, PIENA_BUTTON_PRIMARY);
  desk_release (desk);
  g_assert_cmpint (desk_ground_id (desk, 10, 10), ==, GRASS);
  g_assert_cmpuint (count_cells (desk, desk->ground), ==, 1);
}

static void
test_shapes_cover_their_cells (void)
{
  static const struct
  {
    const char *tool;
    gboolean hollow;
    guint cells;
  } cases[] = {
    { "rectangle", FALSE, 25 }, { "rectangle", TRUE, 16 }, { "ellipse", FALSE, 21 },
    { "ellipse", TRUE, 12 },    { "line", FALSE, 5 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (Desk) desk = desk_new (PIENA_SHAPE_INFINITE);

      desk_choose (desk, cases[i].tool, DIRT);
      desk_set_option (desk, hollow, cases[i].hollow);
      DRAG (desk, 2, 2, -2, -2);
      g_assert_cmpuint (count_cells (desk, desk->ground), ==, cases[i].cells);
    }
}

static void
test_a_walk_layer_takes_the_chosen_value (void)
{
  g_autoptr (Desk) desk = desk_new (PIENA_SHAPE_DIAMOND);
  PienaLayer *walk = add_layer (desk, PIENA_LAYER_WALK);

  piena_toolbox_set_tool_id (desk->toolbox, "polygon");
  desk_set_option (desk, hollow, TRUE);
  desk_click (desk, 0, 0);
  desk_click (desk, 20, 20);
  piena_toolbox_key (desk->toolbox, PIENA_KEY_BACKSPACE, 0);
  desk_click (desk, 6, 0);
  desk_click (desk, 0, 6);
  piena_toolbox_key (desk->toolbox, PIENA_KEY_ENTER, 0);
  g_assert_cmpuint (count_cells (desk, walk), ==, 18);

  piena_toolbox_set_tool_id (desk->toolbox, "fill");
  desk_set_option (desk, walk, PIENA_WALK_HIDDEN);
  desk_click (desk, 1, 1);
  g_assert_cmpuint (count_cells (desk, walk), ==, 28);
  g_assert_cmpuint (piena_cells_get (piena_layer_get_cells (walk), PIENA_CELL (2, 2)), ==, PIENA_WALK_HIDDEN);

  desk_drag (desk, PIENA_BUTTON_SECONDARY, PIENA_CELL (3, 3), PIENA_CELL (3, 3));
  g_assert_cmpint (piena_toolbox_get_options (desk->toolbox)->walk, ==, PIENA_WALK_BLOCKED);
  g_assert_cmpuint (count_cells (desk, desk->ground), ==, 0);
}

static void
test_random_variants_follow_their_weights_and_fill_as_one (void)
{
  g_autoptr (Desk) desk = desk_new (PIENA_SHAPE_DIAMOND);
  PienaArea all = PIENA_AREA (0, 0, 40, 40);
  double counts[DIRT] = { 0 }, total = 0;

  desk_choose (desk, "fill", GRASS);
  desk_set_option (desk, random, TRUE);
  desk_click (desk, 5, 5);
  PIENA_FOR_CELLS (cell, all)
    counts[CLAMP (desk_ground_id (desk, cell.pie, cell.na), 0, DIRT - 1)]++;
  for (int id = 0; id < DIRT; id++)
    total += piena_map_get_element (desk->map, desk_tile (desk, id))->weight;
  for (int id = 0; id < DIRT; id++)
    g_assert_cmpfloat_with_epsilon (
        counts[id] / 1600, piena_map_get_element (desk->map, desk_tile (desk, id))->weight / total, 0.03);

  desk_choose (desk, "fill", ROAD);
  desk_set_option (desk, random, FALSE);
  desk_click (desk, 5, 5);
  PIENA_FOR_CELLS (cell, all)
    g_assert_cmpint (desk_ground_id (desk, cell.pie, cell.na), ==, ROAD);
}

static void
test_selections_add_subtract_and_confine_painting (void)
{
  g_autoptr (Desk) desk = desk_new (PIENA_SHAPE_DIAMOND);

  piena_toolbox_set_tool_id (desk->toolbox, "select-cells");
  DRAG (desk, 0, 0, 3, 3);
  desk->pointer.modifiers = PIENA_MOD_SHIFT;
  DRAG (desk, 10, 0, 11, 2);
  desk->pointer.modifiers = PIENA_MOD_CTRL;
  DRAG (desk, 0, 0, 3, 0);
  desk->pointer.modifiers = 0;
  desk_choose (desk, "rectangle", DIRT);
  DRAG (desk, 0, 0, 30, 30);
  g_assert_cmpuint (count_cells (desk, desk->ground), ==, 16 + 6 - 4);

  piena_toolbox_set_tool_id (desk->toolbox, "wand");
  desk_click (desk, 10, 1);
  g_assert_cmpuint (piena_cells_count (piena_editor_get_cells (desk->editor)), ==, 6);
  piena_toolbox_set_tool_id (desk->toolbox, "select-same");
  desk_click (desk, 10, 1);
  g_assert_cmpuint (piena_cells_count (piena_editor_get_cells (desk->editor)), ==, 18);

  piena_toolbox_set_tool_id (desk->toolbox, "move");
  DRAG (desk, 10, 1, 11, 21);
  g_assert_cmpint (desk_ground_id (desk, 10, 1), ==, -1);
  g_assert_cmpint (desk_ground_id (desk, 12, 22), ==, DIRT);
  g_assert_true (piena_cells_get (piena_editor_get_cells (desk->editor), PIENA_CELL (12, 22)));
  g_assert_cmpuint (count_cells (desk, desk->ground), ==, 18);
}

static void
test_a_right_click_picks_what_shows_and_not_the_preview (void)
{
  g_autoptr (Desk) desk = desk_new (PIENA_SHAPE_DIAMOND);

  desk_choose (desk, "brush", OAK);
  desk_click (desk, 9, 9);
  desk_choose (desk, "brush", HOUSE);
  desk_move_above (desk, 9, 9, 4);
  desk_press (desk, PIENA_BUTTON_SECONDARY);
  g_assert_false (desk_release (desk));
  g_assert_cmpuint (g_array_index (piena_editor_get_tiles (desk->editor), PienaTile, 0), ==,
                    desk_tile (desk, OAK));
  g_assert_cmpstr (piena_toolbox_get_tool_id (desk->toolbox), ==, "brush");
}

static void
test_a_stamp_takes_cells_objects_and_levels (void)
{
  g_autoptr (Desk) desk = desk_new (PIENA_SHAPE_DIAMOND);

  desk_choose (desk, "rectangle", ROAD);
  DRAG (desk, 2, 2, 4, 4);
  desk_choose (desk, "brush", CRATE);
  desk_click (desk, 4, 2);
  desk_choose (desk, "raise", CRATE);
  desk_click (desk, 4, 2);
  piena_toolbox_set_tool_id (desk->toolbox, "brush");
  desk->pointer.modifiers = PIENA_MOD_SHIFT;
  desk_drag (desk, PIENA_BUTTON_SECONDARY, PIENA_CELL (2, 2), PIENA_CELL (4, 4));
  desk->pointer.modifiers = 0;

  piena_toolbox_flip (desk->toolbox, PIENA_MIRROR_HORIZONTAL, NULL);
  DRAG (desk, 11, 21, 14, 21);
  g_assert_cmpuint (count_cells (desk, desk->ground), ==, 27);
  g_assert_cmpuint (desk_objects (desk, desk->things)->len, ==, 3);
  assert_cell (desk_last_object (desk)->at, 13, 22);
  g_assert_cmpint (piena_map_get_level (desk->map, PIENA_CELL (13, 22)), ==, 1);
}

static void
test_several_chosen_tiles_paint_as_they_lie_in_their_sheet (void)
{
  g_autoptr (Desk) desk = desk_new (PIENA_SHAPE_DIAMOND);

  piena_editor_set_tiles (desk->editor, (PienaTile[]){ desk_tile (desk, DIRT + 1), desk_tile (desk, DIRT) },
                          2);
  piena_toolbox_set_tool_id (desk->toolbox, "rectangle");
  DRAG (desk, 3, 3, 6, 4);
  for (int pie = 3; pie <= 6; pie++)
    g_assert_cmpint (desk_ground_id (desk, pie, 4), ==, DIRT + (pie - 3) % 2);
}

static void
test_scattered_things_keep_apart_and_off_other_ground (void)
{
  g_autoptr (Desk) desk = desk_new (PIENA_SHAPE_DIAMOND);
  g_autoptr (PienaCells) taken = piena_cells_new ();
  g_autoptr (GHashTable) kinds = g_hash_table_new (NULL, NULL);

  desk_choose (desk, "fill", GRASS);
  desk_click (desk, 0, 0);
  desk_choose (desk, "line", WATER);
  DRAG (desk, 15, 0, 15, 39);
  piena_toolbox_set_tool_id (desk->toolbox, "scatter");
  piena_editor_set_tiles (desk->editor, (PienaTile[]){ desk_tile (desk, OAK), desk_tile (desk, HOUSE) }, 2);
  desk_set_option (desk, spread, 9);
  DRAG (desk, 5, 10, 30, 12);
  DRAG (desk, 5, 12, 30, 10);

  const GPtrArray *objects = desk_objects (desk, desk->things);
  for (guint i = 0; i < objects->len; i++)
    {
      const PienaObject *object = objects->pdata[i];
      PienaArea area = piena_map_get_object_area (desk->map, object);

      g_hash_table_add (kinds, GUINT_TO_POINTER (object->tile));
      PIENA_FOR_CELLS (cell, area)
        {
          g_assert_false (piena_cells_get (taken, cell));
          g_assert_cmpint (cell.pie, !=, 15);
          piena_cells_set (taken, cell, 1);
        }
    }
  g_assert_cmpuint (objects->len, >, 30);
  g_assert_cmpuint (g_hash_table_size (kinds), ==, 2);
}

static void
test_a_wall_turns_to_follow_the_drag (void)
{
  g_autoptr (Desk) desk = desk_new (PIENA_SHAPE_DIAMOND);

  desk_choose (desk, "wall", WALL);
  DRAG (desk, 3, 20, 4, 11);

  const GPtrArray *objects = desk_objects (desk, desk->things);
  g_assert_cmpuint (objects->len, ==, 2);
  assert_same (piena_map_get_object_area (desk->map, objects->pdata[0]), PIENA_AREA (3, 16, 1, 5));
  assert_same (piena_map_get_object_area (desk->map, objects->pdata[1]), PIENA_AREA (3, 11, 1, 5));
}

static void
test_a_stroke_raises_each_cell_once (void)
{
  g_autoptr (Desk) desk = desk_new (PIENA_SHAPE_DIAMOND);

  piena_toolbox_set_tool_id (desk->toolbox, "raise");
  desk_set_option (desk, size, 3);
  for (int level = 0; level < 3; level++)
    {
      desk_move (desk, 10, 10);
      desk_press (desk, PIENA_BUTTON_PRIMARY);
      desk_move_above (desk, 12, 10, level);
      desk_move_above (desk, 10, 10, level);
      desk_release (desk);
    }
  piena_toolbox_leave (desk->toolbox);
  g_assert_cmpuint (piena_cells_count (piena_map_get_elevation (desk->map)), ==, 15);
  g_assert_cmpint (piena_map_get_level (desk->map, PIENA_CELL (13, 11)), ==, 3);

  desk_set_option (desk, size, 1);
  piena_toolbox_set_tool_id (desk->toolbox, "smooth");
  desk_click (desk, 13, 10);
  g_assert_cmpint (piena_map_get_level (desk->map, PIENA_CELL (13, 10)), ==, 2);
  piena_toolbox_set_tool_id (desk->toolbox, "lower");
  desk_click (desk, 20, 20);
  g_assert_cmpint (piena_map_get_level (desk->map, PIENA_CELL (20, 20)), ==, -1);

  piena_toolbox_set_tool_id (desk->toolbox, "flatten");
  desk_move (desk, 13, 11);
  desk_press (desk, PIENA_BUTTON_PRIMARY);
  desk_move_above (desk, 13, 15, 3);
  desk_release (desk);
  g_assert_cmpint (piena_map_get_level (desk->map, PIENA_CELL (13, 15)), ==, 3);
}

/* Programs that copy by column and row shear the shape when it goes from an even row to an odd one. */
static void
test_a_paste_between_odd_and_even_rows_keeps_its_shape (void)
{
  static const PienaIndex shape[] = { { 5, 10 }, { 5, 11 }, { 6, 10 }, { 5, 12 }, { 4, 13 } };
  g_autoptr (Desk) desk = desk_new (PIENA_SHAPE_STAGGERED);
  const PienaGrid *grid = piena_map_get_grid (desk->map);

  for (guint i = 0; i < G_N_ELEMENTS (shape); i++)
    {
      desk_choose (desk, "brush", i);
      desk_click (desk, piena_stagger_cell (grid->stagger, shape[i]).pie,
                  piena_stagger_cell (grid->stagger, shape[i]).na);
    }
  piena_selection_select_all (desk->editor);
  g_autoptr (PienaMap) fragment = piena_selection_copy (desk->editor, FALSE);
  g_assert_true (piena_selection_delete (desk->editor, FALSE, "Cut", NULL));
  g_assert_true (piena_toolbox_paste (desk->toolbox, fragment, NULL));

  for (int row = 30; row <= 31; row++)
    {
      PienaCell target = piena_stagger_cell (grid->stagger, (PienaIndex){ 20, row });
      PienaArea near = piena_area_grow (piena_area_between (target, target), 5);
      PienaPoint moved[G_N_ELEMENTS (shape)] = { 0 };

      desk_click (desk, target.pie, target.na);
      g_assert_cmpuint (count_cells (desk, desk->ground), ==, G_N_ELEMENTS (shape));
      PIENA_FOR_CELLS (cell, near)
        {
          int i = desk_ground_id (desk, cell.pie, cell.na);
          PienaPoint now = piena_grid_project (grid, piena_cell_spot (cell), 0);

          if (i >= 0)
            moved[i] = PIENA_POINT (now.x - 64 * shape[i].column - 32 * (shape[i].row % 2),
                                    now.y - 16 * shape[i].row);
        }
      g_assert_cmpfloat (moved[0].y, >, 0);
      for (guint i = 1; i < G_N_ELEMENTS (shape); i++)
        assert_point (moved[i], moved[0].x, moved[0].y);
      piena_history_undo (desk->history);
    }
}

static void
test_terrain_on_a_staggered_map_updates_all_eight_neighbours (void)
{
  /* In pixels from the painted cell, whichever row it is on. */
  static const PienaPoint neighbours[] = { { 0, -32 }, { 32, -16 }, { 64, 0 },  { 32, 16 },
                                           { 0, 32 },  { -32, 16 }, { -64, 0 }, { -32, -16 } };

  for (int row = 20; row <= 21; row++)
    {
      g_autoptr (Desk) desk = desk_new (PIENA_SHAPE_STAGGERED);
      const PienaGrid *grid = piena_map_get_grid (desk->map);
      PienaPoint middle = { 640 + 32 * (row % 2), 16 * row + 16 };
      PienaCell cell = piena_grid_cell_at (grid, middle);
      PienaArea near = piena_area_grow (piena_area_between (cell, cell), 4);
      int changed = 0;

      desk_choose (desk, "fill", GRASS);
      desk_click (desk, cell.pie, cell.na);
      desk_choose (desk, "terrain", ROAD);
      desk_click (desk, cell.pie, cell.na);
      for (guint i = 0; i < G_N_ELEMENTS (neighbours); i++)
        {
          PienaCell other =
              piena_grid_cell_at (grid, PIENA_POINT (middle.x + neighbours[i].x, middle.y + neighbours[i].y));
          g_assert_cmpint (desk_ground_id (desk, other.pie, other.na), >=, 100);
        }
      PIENA_FOR_CELLS (other, near)
        changed += desk_ground_id (desk, other.pie, other.na) != GRASS;
      g_assert_cmpint (changed, ==, 9);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/painting/a-quick-stroke-has-no-gaps", test_a_quick_stroke_has_no_gaps);
  g_test_add_func ("/painting/moving-within-a-cell-keeps-the-preview",
                   test_moving_within_a_cell_keeps_the_preview);
  g_test_add_func ("/painting/the-brush-sends-each-element-to-its-layer",
                   test_the_brush_sends_each_element_to_its_layer);
  g_test_add_func ("/painting/picking-respects-offsets-and-hills", test_picking_respects_offsets_and_hills);
  g_test_add_func ("/painting/shapes-cover-their-cells", test_shapes_cover_their_cells);
  g_test_add_func ("/painting/a-walk-layer-takes-the-chosen-value", test_a_walk_layer_takes_the_chosen_value);
  g_test_add_func ("/painting/random-variants-follow-their-weights-and-fill-as-one",
                   test_random_variants_follow_their_weights_and_fill_as_one);
  g_test_add_func ("/painting/selections-add-subtract-and-confine-painting",
                   test_selections_add_subtract_and_confine_painting);
  g_test_add_func ("/painting/a-right-click-picks-what-shows-and-not-the-preview",
                   test_a_right_click_picks_what_shows_and_not_the_preview);
  g_test_add_func ("/painting/a-stamp-takes-cells-objects-and-levels",
                   test_a_stamp_takes_cells_objects_and_levels);
  g_test_add_func ("/painting/several-chosen-tiles-paint-as-they-lie-in-their-sheet",
                   test_several_chosen_tiles_paint_as_they_lie_in_their_sheet);
  g_test_add_func ("/painting/scattered-things-keep-apart-and-off-other-ground",
                   test_scattered_things_keep_apart_and_off_other_ground);
  g_test_add_func ("/painting/a-wall-turns-to-follow-the-drag", test_a_wall_turns_to_follow_the_drag);
  g_test_add_func ("/painting/a-stroke-raises-each-cell-once", test_a_stroke_raises_each_cell_once);
  g_test_add_func ("/painting/a-paste-between-odd-and-even-rows-keeps-its-shape",
                   test_a_paste_between_odd_and_even_rows_keeps_its_shape);
  g_test_add_func ("/painting/terrain-on-a-staggered-map-updates-all-eight-neighbours",
                   test_terrain_on_a_staggered_map_updates_all_eight_neighbours);
  return g_test_run ();
}

#include "edit/cells/region.h"
#include "edit/cells/terrain.h"
#include "edit/palette/terrain-marks.h"
#include "support/fixtures.h"

#define SIZE 20

typedef struct
{
  PienaMap *map;
  PienaHistory *history;
  PienaLayer *layer;
  PienaTerrainChoice choice;
} Field;

static void
field_clear (Field *field)
{
  g_object_unref (field->history);
  g_object_unref (field->map);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Field, field_clear)

/* Two elements for each way to put @first and @second on the places that the type uses. */
static void
add_transitions (Field *field, PienaTerrainType type, guint8 first, guint8 second)
{
  for (int bits = 0; bits < 256; bits++)
    {
      PienaMarks marks = { .set = field->choice.set };
      gboolean wanted = TRUE;

      for (int place = 0; place < 8; place++)
        if (piena_marks_uses_place (type, place))
          marks.terrains[place] = bits >> place & 1 ? second : first;
        else if (bits >> place & 1)
          wanted = FALSE;
      for (int variant = 0; wanted && variant < 2; variant++)
        piena_map_get_element (field->map, fixture_add_element (field->map, 1, 1, 0))->marks =
            g_array_append_val (g_array_new (FALSE, FALSE, sizeof marks), marks);
    }
}

static void
paint (Field *field, guint terrain, PienaArea area, gboolean vertices)
{
  g_autoptr (PienaCells) region = piena_cells_new ();

  piena_region_add_area (region, area);
  field->choice.terrain = terrain;
  piena_history_begin (field->history, "Paint");
  piena_edit_paint_terrain (field->history, field->layer, region, field->choice, vertices);
  piena_history_commit (field->history);
}

/* Three terrains, of which the second joins the others, which do not join each other. Unless @bare, it is
 * covered with the first. */
static Field
field_make (PienaTerrainType type, gboolean bare)
{
  Field field = { .map = fixture_map_new (PIENA_SHAPE_DIAMOND, SIZE, SIZE) };
  PienaPalette *palette = piena_map_find_palette (field.map, "a");

  field.history = piena_history_new (field.map);
  field.layer = piena_map_get_layer (field.map, 1);
  field.choice.slot = piena_palette_get_slot (palette);
  piena_history_begin (field.history, "Set Up");
  field.choice.set = piena_edit_add_terrain_set (field.history, palette, "Ground", type);
  for (int i = 0; i < 3; i++)
    piena_edit_add_terrain (field.history, palette, field.choice.set, "Terrain");
  add_transitions (&field, type, 1, 2);
  add_transitions (&field, type, 2, 3);

  PienaArea all = PIENA_AREA (0, 0, bare ? 0 : SIZE, SIZE);
  PIENA_FOR_CELLS (cell, all)
    piena_edit_set_cell (field.history, field.layer, cell, piena_tile_make (field.choice.slot, 0));
  piena_history_commit (field.history);
  return field;
}

static const guint8 *
marks_at (Field *field, int pie, int na)
{
  PienaTile tile = piena_cells_get (piena_layer_get_cells (field->layer), PIENA_CELL (pie, na));

  return piena_element_get_marks (piena_map_get_element (field->map, tile), field->choice.set)->terrains;
}

static void
assert_seamless (Field *field)
{
  PienaArea all = PIENA_AREA (0, 0, SIZE - 1, SIZE - 1);

  PIENA_FOR_CELLS (cell, all)
    for (int i = 0; i < 3; i++)
      {
        const guint8 *own = marks_at (field, cell.pie, cell.na);

        g_assert_cmpuint (own[1 + i], ==, marks_at (field, cell.pie + 1, cell.na)[7 - i]);
        g_assert_cmpuint (own[3 + i], ==, marks_at (field, cell.pie, cell.na + 1)[(9 - i) % 8]);
      }
}

static void
test_random_strokes_leave_no_seams_in_any_type_of_set (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (3);

  for (PienaTerrainType type = PIENA_TERRAIN_CORNER; type <= PIENA_TERRAIN_MIXED; type++)
    {
      g_auto (Field) field = field_make (type, FALSE);

      for (int i = 0; i < 40; i++)
        {
          PienaArea area = { g_rand_int_range (random, 0, SIZE - 3), g_rand_int_range (random, 0, SIZE - 3),
                             g_rand_int_range (random, 1, 4), g_rand_int_range (random, 1, 4) };
          guint terrain = g_rand_int_range (random, 1, 3);

          paint (&field, terrain, area, FALSE);
          g_assert_cmpuint (marks_at (&field, area.pie,
                                      area.na)[type == PIENA_TERRAIN_EDGE ? 2 + 2 * (area.n_pie == 1) : 7],
                            ==, terrain);
          assert_seamless (&field);
        }
    }
}

static void
test_a_terrain_between_is_put_in_where_two_do_not_join (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (5);
  g_auto (Field) field = field_make (PIENA_TERRAIN_CORNER, FALSE);

  paint (&field, 3, PIENA_AREA (9, 9, 2, 2), FALSE);
  g_assert_cmpuint (marks_at (&field, 9, 9)[7], ==, 3);
  g_assert_cmpuint (marks_at (&field, 8, 9)[7], ==, 2);
  g_assert_cmpuint (marks_at (&field, 7, 9)[7], ==, 1);
  for (int i = 0; i < 100; i++)
    {
      assert_seamless (&field);
      paint (
          &field, g_rand_int_range (random, 1, 4),
          PIENA_AREA (g_rand_int_range (random, 0, SIZE - 2), g_rand_int_range (random, 0, SIZE - 2), 2, 1),
          FALSE);
    }
}

static void
test_an_edge_set_joins_the_cells_like_a_road (void)
{
  static const guint8 straight[8] = { 1, 0, 2, 0, 1, 0, 2, 0 }, end[8] = { 1, 0, 1, 0, 1, 0, 2, 0 };
  g_auto (Field) field = field_make (PIENA_TERRAIN_EDGE, FALSE);

  paint (&field, 2, PIENA_AREA (3, 5, 4, 1), FALSE);
  g_assert_cmpmem (marks_at (&field, 4, 5), 8, straight, 8);
  g_assert_cmpmem (marks_at (&field, 6, 5), 8, end, 8);
}

static void
test_one_vertex_changes_four_cells (void)
{
  g_auto (Field) field = field_make (PIENA_TERRAIN_CORNER, FALSE);
  g_autoptr (PienaCells) before = piena_cells_copy (piena_layer_get_cells (field.layer));
  PienaCell origin = { 0, 0 };

  paint (&field, 2, PIENA_AREA (5, 5, 1, 1), TRUE);

  PienaArea changed =
      piena_chunk_difference (piena_cells_get_chunk (before, origin),
                              piena_cells_get_chunk (piena_layer_get_cells (field.layer), origin));
  g_assert_cmpmem (&changed, sizeof changed, &PIENA_AREA (4, 4, 2, 2), sizeof changed);
  assert_seamless (&field);
}

static void
test_painting_again_changes_nothing (void)
{
  g_auto (Field) field = field_make (PIENA_TERRAIN_MIXED, FALSE);

  paint (&field, 2, PIENA_AREA (5, 5, 6, 3), FALSE);
  g_autoptr (PienaCells) first = piena_cells_copy (piena_layer_get_cells (field.layer));
  paint (&field, 2, PIENA_AREA (5, 5, 6, 3), FALSE);
  g_assert_cmpuint (piena_history_count (field.history), ==, 2);

  /* The variants do not depend on the order of the strokes. */
  piena_history_undo (field.history);
  paint (&field, 2, PIENA_AREA (8, 5, 3, 3), FALSE);
  paint (&field, 2, PIENA_AREA (5, 5, 3, 3), FALSE);
  g_assert_true (piena_area_is_empty (piena_chunk_difference (
      piena_cells_get_chunk (first, PIENA_CELL (0, 0)),
      piena_cells_get_chunk (piena_layer_get_cells (field.layer), PIENA_CELL (0, 0)))));
}

static void
test_empty_neighbours_stay_empty_unless_the_set_fades_out (void)
{
  g_auto (Field) field = field_make (PIENA_TERRAIN_CORNER, TRUE);

  paint (&field, 1, PIENA_AREA (5, 5, 1, 1), FALSE);
  g_assert_cmpuint (piena_cells_count (piena_layer_get_cells (field.layer)), ==, 1);
  add_transitions (&field, PIENA_TERRAIN_CORNER, 0, 1);
  paint (&field, 1, PIENA_AREA (15, 15, 1, 1), FALSE);
  g_assert_cmpuint (piena_cells_count (piena_layer_get_cells (field.layer)), ==, 1 + 9);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/terrain/random-strokes-leave-no-seams-in-any-type-of-set",
                   test_random_strokes_leave_no_seams_in_any_type_of_set);
  g_test_add_func ("/terrain/a-terrain-between-is-put-in-where-two-do-not-join",
                   test_a_terrain_between_is_put_in_where_two_do_not_join);
  g_test_add_func ("/terrain/an-edge-set-joins-the-cells-like-a-road",
                   test_an_edge_set_joins_the_cells_like_a_road);
  g_test_add_func ("/terrain/one-vertex-changes-four-cells", test_one_vertex_changes_four_cells);
  g_test_add_func ("/terrain/painting-again-changes-nothing", test_painting_again_changes_nothing);
  g_test_add_func ("/terrain/empty-neighbours-stay-empty-unless-the-set-fades-out",
                   test_empty_neighbours_stay_empty_unless_the_set_fades_out);
  return g_test_run ();
}

#include "play/check/check.h"
#include "support/fixtures.h"
#include "support/roles.h"

/* A wall at Pie 5 cuts it in two, and the spawn is at (1,1). */
static PienaMap *
make_divided_map (void)
{
  PienaMap *map = fixture_map_new (PIENA_SHAPE_DIAMOND, 10, 10);

  fixture_add_object (map, fixture_add_element (map, 1, 10, 2), 5, 0);
  fixture_add_marker (map, PIENA_CLASS_SPAWN, "start", 1, 1);
  return map;
}

static PienaMap *
load_other (GFile *file, gpointer data, GError **error)
{
  g_autofree char *name = g_file_get_basename (file);

  if (g_str_equal (name, "other.piena"))
    return make_divided_map ();
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, "gone");
  return NULL;
}

/* @wanted is like "unreachable!7,1 collision?2,2 ": "!" for an error, "?" for a warning. */
static void
assert_problems (PienaMap *map, const char *wanted)
{
  g_autoptr (GPtrArray) problems = piena_check_map (map, load_other, NULL, NULL, NULL);
  g_autoptr (GString) got = g_string_new ("");

  for (guint i = 0; i < problems->len; i++)
    {
      const PienaProblem *problem = problems->pdata[i];

      g_string_append_printf (got, "%s%c", piena_problem_type_name (problem->type),
                              problem->is_error ? '!' : '?');
      if (problem->has_cell)
        g_string_append_printf (got, "%d,%d", problem->cell.pie, problem->cell.na);
      g_string_append_c (got, ' ');
    }
  g_assert_cmpstr (got->str, ==, wanted);
}

static void
test_reach_follows_teleports_one_way (void)
{
  g_autoptr (PienaMap) map = make_divided_map ();

  fixture_add_door (map, "near", 2, 2);
  assert_problems (map, "");
  fixture_add_door (map, "far", 7, 1);
  assert_problems (map, "unreachable!7,1 ");
  fixture_set_text (fixture_add_marker (map, PIENA_CLASS_TELEPORT, "back", 8, 8), PIENA_KEY_TARGET, "start");
  assert_problems (map, "unreachable!7,1 unreachable!8,8 ");
  fixture_set_text (fixture_add_marker (map, PIENA_CLASS_TELEPORT, "out", 3, 3), PIENA_KEY_TARGET, "far");
  assert_problems (map, "");
}

static void
test_buildings_are_reached_by_their_doors (void)
{
  g_autoptr (PienaMap) map = make_divided_map ();
  PienaTile house = fixture_add_element (map, 2, 2, 4);

  piena_map_get_element (map, house)->interactive = TRUE;
  piena_map_set_cell (map, piena_map_get_layer (map, 1), PIENA_CELL (7, 7), house);

  guint id = fixture_add_object (map, house, 1, 4);
  assert_problems (map, "unreachable!7,7 ");
  fixture_add_door (map, "walled up", 2, 5)->parent = id;
  assert_problems (map, "unreachable!7,7 unreachable!1,4 unreachable!2,5 ");
}

static void
test_spawns (void)
{
  g_autoptr (PienaMap) map = fixture_map_new (PIENA_SHAPE_DIAMOND, 10, 10);

  assert_problems (map, "");
  fixture_add_door (map, "door", 2, 2);
  assert_problems (map, "no-spawn? ");
  fixture_add_object (map, fixture_add_element (map, 1, 1, 1), 4, 4);
  fixture_add_marker (map, "Spawn", "in a rock", 4, 4);
  fixture_add_marker (map, PIENA_CLASS_SPAWN, "outside", -1, 4);
  assert_problems (map, "blocked-spawn!4,4 blocked-spawn!-1,4 ");
}

static void
test_dangling_teleports (void)
{
  g_autoptr (GFile) other = g_file_new_for_path ("other.piena"), gone = g_file_new_for_path ("gone.piena");
  const struct
  {
    const char *target;
    GFile *map;
    gboolean dangles;
  } cases[] = {
    { "start", NULL, FALSE },      { NULL, NULL, TRUE },      { "nowhere", NULL, TRUE },
    { "in the wall", NULL, TRUE }, { "start", other, FALSE }, { NULL, other, FALSE },
    { "gate", other, TRUE },       { "start", gone, TRUE },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (PienaMap) map = make_divided_map ();
      PienaObject *teleport = fixture_add_marker (map, PIENA_CLASS_TELEPORT, "gate", 3, 3);

      fixture_add_marker (map, NULL, "in the wall", 5, 5);
      if (cases[i].target)
        fixture_set_text (teleport, PIENA_KEY_TARGET, cases[i].target);
      if (cases[i].map)
        fixture_set_target_map (teleport, cases[i].map);
      assert_problems (map, cases[i].dangles ? "dangling-teleport!3,3 " : "");
    }
}

static void
test_collisions_respect_stacking (void)
{
  g_autoptr (PienaMap) map = make_divided_map ();
  PienaTile house = fixture_add_element (map, 2, 2, 4), crate = fixture_add_element (map, 1, 1, 1);

  fixture_add_object (map, house, 6, 6);
  fixture_add_object (map, crate, 8, 6);
  fixture_add_object (map, fixture_add_element (map, 1, 1, 0), 6, 6);
  piena_map_get_object (map, fixture_add_object (map, crate, 7, 7))->z = 4;
  assert_problems (map, "");
  fixture_add_object (map, house, 7, 7);
  assert_problems (map, "collision?7,7 ");
}

static void
test_missing_art_and_routes (void)
{
  g_autoptr (PienaMap) map = make_divided_map ();
  const char *names[] = { "there.png", "used.png", "unused.png" };

  for (int i = 0; i < 3; i++)
    {
      g_autoptr (GFile) file = fixture_file (names[i], i == 0 ? "" : NULL);
      PienaTile tile = fixture_add_element (map, 1, 1, 0);

      piena_map_get_element (map, tile)->image = piena_image_new (file);
      for (int na = 3; i < 2 && na < 6; na++)
        piena_map_set_cell (map, piena_map_get_layer (map, 1), PIENA_CELL (i, na), tile);
    }
  fixture_add_object (map, piena_tile_make (1, 99), 8, 8);
  fixture_set_text (fixture_add_marker (map, PIENA_CLASS_NPC, "guard", 2, 2), PIENA_KEY_BEHAVIOR, "route");
  assert_problems (map, "missing-art!1,3 missing-art!8,8 missing-art? missing-route?2,2 ");
}

int
main (int argc, char **argv)
{
  fixture_init (&argc, &argv);
  g_test_add_func ("/check/reach-follows-teleports-one-way", test_reach_follows_teleports_one_way);
  g_test_add_func ("/check/buildings-are-reached-by-their-doors", test_buildings_are_reached_by_their_doors);
  g_test_add_func ("/check/spawns", test_spawns);
  g_test_add_func ("/check/dangling-teleports", test_dangling_teleports);
  g_test_add_func ("/check/collisions-respect-stacking", test_collisions_respect_stacking);
  g_test_add_func ("/check/missing-art-and-routes", test_missing_art_and_routes);
  return g_test_run ();
}

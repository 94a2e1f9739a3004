/* Checks and play with a project's classes. */
#include "play/check/check.h"
#include "support/definitions.h"

#include <string.h>

#define PALETTE(elements) "'palettes': [{'key': 'a', 'elements': [" elements "]}],"

static PienaMap *
load_other (GFile *file, gpointer definitions, GError **error)
{
  PienaMap *map = piena_load_map (&(PienaIo){ .file = file }, NULL, error);

  if (map)
    piena_map_set_definitions (map, definitions);
  return map;
}

/* @expected ends with NULL, and has a part of each line of "TYPE! message" for an error, and "TYPE? message"
 * for a warning. */
static void
assert_problems (PienaMap *map, const char *const *expected)
{
  g_autoptr (GPtrArray) problems =
      piena_check_map (map, load_other, piena_map_get_definitions (map), NULL, NULL);
  g_autoptr (GString) text = g_string_new (NULL);
  guint count = 0;

  for (guint i = 0; i < problems->len; i++)
    {
      const PienaProblem *problem = problems->pdata[i];

      if (problem->type == PIENA_PROBLEM_MISSING_ART || problem->type == PIENA_PROBLEM_NO_SPAWN)
        continue;
      g_string_append_printf (text, "%s%s %s\n", piena_problem_type_name (problem->type),
                              problem->is_error ? "!" : "?", problem->message);
      count++;
    }
  for (const char *const *part = expected; *part; part++)
    assert_contains (text->str, *part);
  if (count != g_strv_length ((char **) expected))
    g_error ("Too many problems: %s", text->str);
}

#define ASSERT_PROBLEMS(map, ...) assert_problems (map, (const char *[]){ __VA_ARGS__, NULL })

/* The game's definitions, with the files that their defaults name. */
static PienaDefinitions *
make_game (void)
{
  g_object_unref (fixture_file ("click.ogg", ""));
  g_object_unref (fixture_project_map (
      "cave.piena", NULL, "",
      "{'id': 7, 'name': 'mouth', 'at': [2.5, 3.5]}, {'id': 8, 'class': 'Chest', 'at': [1, 1]}"));
  return fixture_game_definitions ();
}

static void
test_bad_values_are_problems (void)
{
  g_autoptr (PienaDefinitions) definitions = make_game ();
  g_autoptr (PienaMap) map = fixture_project_map (
      "map.piena", definitions,
      "'class': 'Lock', 'properties': {'level': 9}," PALETTE (
          "{'id': 0, 'name': 'box', 'class': 'Chest', 'properties': {'gold': -1}}, {'id': 1, 'class': "
          "'Monster'}"),
      "{'id': 1, 'name': 'a', 'element': 'a0', 'at': [1, 1], 'properties': {'loot': 'potoin', 'extras': "
      "['key', 'axe'], 'colour': 1}},"
      "{'id': 2, 'name': 'b', 'element': 'a1', 'at': [3, 3], 'properties': {'radius': 0}},"
      "{'id': 3, 'name': 'c', 'class': 'Boss', 'at': [5, 5], 'properties': {'species': 'cat'}},"
      "{'id': 4, 'name': 'd', 'class': 'Chest', 'at': [6, 6], 'properties': {'lock': {'sound': {'type': "
      "'file', 'value': 'gone.ogg'}}}}");

  piena_layer_get_info (piena_map_get_layer (map, 1))->class_name = g_strdup ("Monster");
  ASSERT_PROBLEMS (map, "bad-value! Property “level” of the map: 9 is outside",
                   "bad-value! Property “gold” of the element “box”",
                   "missing-value! Property “species” of the layer “Things”",
                   "“loot” of “a”: “potoin” is not in the enum “Loot”. Did you mean “potion”?",
                   "bad-value! Property “extras[2]” of “a”", "missing-value! Property “species” of “b”",
                   "bad-value! Property “radius” of “b”",
                   "of “c”: The table “monsters” has no row with the id “cat”.",
                   "missing-file! Property “lock.sound” of “d”");
  piena_map_set_definitions (map, NULL);
  ASSERT_PROBLEMS (map, "missing-file? Property “lock.sound”");
}

static void
test_references_are_followed_into_other_maps (void)
{
  g_autoptr (PienaDefinitions) definitions = make_game ();
  g_autoptr (PienaMap) map =
      fixture_project_map ("map.piena", definitions, "",
                           "{'id': 1, 'name': 'good', 'class': 'Lock', 'at': [1, 1], 'properties': {'key': "
                           "{'type': 'object', 'value': 8, 'map': 'cave.piena'}}},"
                           "{'id': 2, 'name': 'b', 'class': 'Lock', 'at': [1, 1], 'properties': {'key': "
                           "{'type': 'object', 'value': 7, 'map': 'cave.piena'}}},"
                           "{'id': 3, 'name': 'c', 'class': 'Lock', 'at': [1, 1], 'properties': {'key': "
                           "{'type': 'object', 'value': 1, 'map': 'cave.piena'}}},"
                           "{'id': 4, 'name': 'd', 'class': 'Lock', 'at': [1, 1], 'properties': {'key': "
                           "{'type': 'object', 'value': 1, 'map': 'gone.piena'}}},"
                           "{'id': 5, 'name': 'e', 'class': 'Lock', 'at': [1, 1], 'properties': {'key': "
                           "{'type': 'object', 'value': 1}}},"
                           "{'id': 6, 'name': 'f', 'at': [1, 1], 'properties': {'drop': {'type': 'cell', "
                           "'value': [9, 9], 'map': 'cave.piena'}}}");

  ASSERT_PROBLEMS (map, "bad-value! Property “key” of “b”: “mouth” is not of the class “Chest”.",
                   "dangling-reference! Property “key” of “c”: The object with the id 1 is gone",
                   "dangling-reference! Property “key” of “d”: Its map cannot be read",
                   "of “e”: “good” is not of the class", "cell-outside! Property “drop” of “f”");
}

static void
test_near_misses_are_warnings (void)
{
  g_autoptr (PienaDefinitions) definitions = make_game ();
  g_autoptr (PienaMap) map = fixture_project_map (
      "map.piena", definitions, "",
      "{'id': 1, 'class': 'Chets', 'at': [1, 1]}, {'id': 2, 'class': 'Barrel', 'at': [1, 1], 'properties': "
      "{'gold': 'much', 'bait': {'type': 'string', 'class': 'Loot', 'value': 'kye'}}},"
      "{'id': 3, 'class': 'chest', 'at': [1, 1], 'properties': {'Gold': 1, 'mine': 2, 'lock': {'levle': 1}}},"
      "{'id': 4, 'class': 'spawn', 'at': [1, 1], 'properties': {'facing': 'left'}}");

  ASSERT_PROBLEMS (map, "near-miss? There is no class called “Chets”. Did you mean “Chest”?",
                   "no such field. Did you mean “gold”?", "near-miss? Property “lock.levle”",
                   "bad-value! Property “bait”", "bad-value? Property “facing”");
}

static void
test_faults_of_used_classes_are_told_once (void)
{
  g_autoptr (PienaDefinitions) definitions =
      fixture_definitions ("'tables': [{'name': 'T', 'file': 't.csv'}], 'classes': [{'name': 'Unused', "
                           "'extends': 'Nothing'}, {'name': 'A', 'extends': 'B'},"
                           "{'name': 'B', 'fields': [{'name': 'row', 'type': 'T'}, {'name': 'e', 'type': "
                           "'enum', 'of': 'E'}, {'name': 'f', 'type': 'file', 'default': 'no.ogg'}]}]");

  ((PienaLookupTable *) definitions->tables->pdata[0])->fault = g_strdup ("It is gone.");

  g_autoptr (PienaMap) map =
      fixture_project_map ("map.piena", definitions, "",
                           "{'id': 1, 'class': 'A', 'at': [1, 1], 'properties': {'row': 'x', 'e': 'y'}}, "
                           "{'id': 2, 'class': 'B', 'at': [1, 1]}");
  ASSERT_PROBLEMS (map, "bad-definition! The table “T” cannot be read: It is gone.", "no enum called “E”",
                   "Field “f” of the class “B”: The file");
}

static void
test_walking_follows_the_definitions (void)
{
  g_autoptr (PienaDefinitions) definitions = make_game ();
  g_autoptr (PienaMap) map =
      fixture_project_map ("map.piena", NULL, PALETTE ("{'id': 0, 'class': 'Boss', 'passable': false}"),
                           "{'id': 1, 'element': 'a0', 'at': [2, 2]}");
  g_autoptr (PienaWalkGrid) walk = piena_walk_grid_new (map);

  g_assert_false (piena_walk_grid_is_passable (walk, PIENA_CELL (2, 2)));
  piena_map_set_definitions (map, definitions);
  piena_map_flush (map);
  g_assert_true (piena_walk_grid_is_passable (walk, PIENA_CELL (2, 2)));

  g_autoptr (PienaObjectIndex) index = piena_object_index_new (map);
  g_assert_cmpuint (piena_object_index_list (index, PIENA_ROLE_NPC)->len, ==, 1);
  g_assert_cmpint (piena_object_get_behavior (piena_object_index_get_object (index, 1)), ==,
                   PIENA_BEHAVIOR_WANDER);
}

static void
test_teleports_by_class_lead_to_other_maps (void)
{
  piena_definitions_unref (make_game ());

  g_autoptr (PienaDefinitions) definitions = fixture_definitions (
      "'classes': [{'name': 'Portal', 'extends': 'teleport'}, {'name': 'Start', 'extends': 'spawn'},"
      "{'name': 'Pit', 'extends': 'Portal', 'fields': [{'name': 'map', 'type': 'file', 'default': "
      "'cave.piena'}]}]");
  g_autoptr (PienaMap) map =
      fixture_project_map ("map.piena", definitions, "",
                           "{'id': 1, 'class': 'Portal', 'at': [1, 1], 'properties': {'target': {'type': "
                           "'object', 'value': 7, 'map': 'cave.piena'}}},"
                           "{'id': 2, 'class': 'Pit', 'at': [2, 2], 'properties': {'target': 'mouth'}},"
                           "{'id': 3, 'class': 'Portal', 'at': [3, 3], 'properties': {'target': {'type': "
                           "'cell', 'value': [2, 3], 'map': 'cave.piena'}}},"
                           "{'id': 4, 'name': 'lost', 'class': 'Portal', 'at': [4, 4], 'properties': "
                           "{'target': {'type': 'object', 'value': 1, 'map': 'cave.piena'}}},"
                           "{'id': 5, 'name': 'far', 'class': 'Portal', 'at': [5, 5], 'properties': "
                           "{'target': {'type': 'object', 'value': 1, 'map': 'gone.piena'}}},"
                           "{'id': 7, 'class': 'Start', 'at': [0, 0]}");
  g_autoptr (PienaObjectIndex) index = piena_object_index_new (map);

  for (guint id = 1; id <= 3; id++)
    {
      const PienaObject *teleport = piena_object_index_get_object (index, id);
      g_autoptr (PienaMap) cave = load_other (piena_object_get_target_map (teleport), definitions, NULL);
      g_autoptr (PienaObjectIndex) there = piena_object_index_new (cave);
      PienaPlace place;

      g_assert_true (piena_object_index_find_arrival (there, teleport, &place));
      g_assert_true (piena_cell_equal (place.cell, PIENA_CELL (2, 3)));
    }
  g_assert_cmpuint (piena_object_index_list (index, PIENA_ROLE_SPAWN)->len, ==, 1);
  ASSERT_PROBLEMS (map, "dangling-teleport! Property “target” of “lost”",
                   "dangling-teleport! The teleport “far” leads to a map that cannot be read");
}

int
main (int argc, char **argv)
{
  fixture_init (&argc, &argv);
  g_test_add_func ("/classes/bad-values-are-problems", test_bad_values_are_problems);
  g_test_add_func ("/classes/references-are-followed-into-other-maps",
                   test_references_are_followed_into_other_maps);
  g_test_add_func ("/classes/near-misses-are-warnings", test_near_misses_are_warnings);
  g_test_add_func ("/classes/faults-of-used-classes-are-told-once",
                   test_faults_of_used_classes_are_told_once);
  g_test_add_func ("/classes/walking-follows-the-definitions", test_walking_follows_the_definitions);
  g_test_add_func ("/classes/teleports-by-class-lead-to-other-maps",
                   test_teleports_by_class_lead_to_other_maps);
  return g_test_run ();
}

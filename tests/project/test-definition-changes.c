/* Every use follows when a class, field, enum, value or table is renamed or removed. */
#include "project/change/definition-changes.h"
#include "project/change/map-changes.h"
#include "support/changes.h"

#define MAP "town.piena"
#define PALETTE "art.piena-palette"
#define PROJECT "game.piena-project"

static PienaProject *
project_new (void)
{
  fixture_put (PALETTE, "{'format': 'piena-palette', 'version': 2, 'elements': [{'id': 0, 'class': 'Chest', "
                        "'properties': {'loot': 'key'}}],"
                        " 'stamps': [{'name': 'pair', 'grid': "
                        "{'cell': [64, 32], 'shape': 'infinite'},"
                        " 'layers': [{'id': 1, 'type': 'objects', 'name': 'L', 'objects': [{'id': 1, "
                        "'class': 'Chest', 'at': [0, 0], 'properties': {'loot': 'potion'}}]}]}]}");
  fixture_put ("unused.piena-palette",
               "{'format': 'piena-palette', 'version': 2, 'elements': [{'id': 0, 'class': 'chest'}]}");
  fixture_put_map (
      MAP, "{'id': 1, 'element': 'a0', 'at': [1, 1], 'properties': {'loot': 'potion'}},"
           "{'id': 2, 'class': 'Mimic', 'at': [2, 1], 'properties': {'loot': 'gold', 'likes': "
           "'gold,potion,key', 'rank': 2, 'ranks': 7}},"
           "{'id': 3, 'class': 'Shop', 'at': [3, 1], 'properties': {'loot': 'potion', 'stock': {'type': "
           "'list', 'value': ["
           "{'type': 'class', 'value': {'loot': 'potion'}}, {'type': 'class', 'value': {'loot': 'key'}}]}}}");
  return fixture_put_project (
      "'enums': [{'name': 'Loot', 'values': ['gold', 'potion', 'key']}, {'name': 'Rank', 'stores_numbers': "
      "true, 'values': ['low', 'mid', 'high']}],"
      "'tables': [{'name': 'monsters', 'file': 'monsters.csv'}],"
      "'classes': [{'name': 'Chest', 'fields': [{'name': 'loot', 'type': 'enum', 'of': 'Loot', 'default': "
      "'potion'}]},"
      " {'name': 'Mimic', 'extends': 'Chest', 'fields': [{'name': 'likes', 'type': 'flags', 'of': 'Loot', "
      "'default': 'potion,key'},"
      "  {'name': 'rank', 'type': 'enum', 'of': 'Rank'}, {'name': 'ranks', 'type': 'flags', 'of': 'Rank'}, "
      "{'name': 'kind', 'type': 'row', 'of': 'monsters'}]},"
      " {'name': 'Shop', 'fields': [{'name': 'loot', 'type': 'text'}, {'name': 'stock', 'type': 'class', "
      "'of': 'Chest', 'list': true},"
      "  {'name': 'safe', 'type': 'class', 'of': 'Chest', 'default': {'loot': 'potion'}}]}]");
}

static guint
count (const char *name, const char *text)
{
  g_autoptr (GFile) file = fixture_path (name);
  g_autofree char *contents = NULL, *quoted = g_strdelimit (g_strdup (text), "'", '"');

  g_assert_true (g_file_load_contents (file, NULL, &contents, NULL, NULL, NULL));

  g_auto (GStrv) parts = g_strsplit (contents, quoted, -1);
  return g_strv_length (parts) - 1;
}

#define assert_count(name, text, expected) g_assert_cmpuint (count (name, text), ==, expected)

/* Applies one of the functions of definition-changes.h to `project`. */
#define APPLY(func, ...)                                                                                     \
  G_STMT_START                                                                                               \
  {                                                                                                          \
    PienaProjectChange *change = piena_project_change_new (project, "");                                     \
    GError *error = NULL;                                                                                    \
                                                                                                             \
    if (piena_project_change_##func (change, __VA_ARGS__, &error))                                           \
      fixture_apply (change, &error);                                                                        \
    g_assert_no_error (error);                                                                               \
  }                                                                                                          \
  G_STMT_END

static void
test_rename_class (void)
{
  g_autoptr (PienaProject) project = project_new ();

  APPLY (rename_class, "Chest", "Box");
  assert_count (PROJECT, "'Box'", 4);
  assert_count (PALETTE, "'Box'", 2);
  assert_holds ("unused.piena-palette", "'Box'");
}

static void
test_rename_field (void)
{
  g_autoptr (PienaProject) project = project_new ();

  APPLY (rename_field, "Mimic", "loot", "prize");
  assert_count (PROJECT, "'prize'", 2);
  assert_count (PALETTE, "'prize'", 2);
  assert_count (MAP, "'prize'", 4);
  assert_count (MAP, "'loot'", 1);
}

static void
test_remove_field (void)
{
  g_autoptr (PienaProject) project = project_new ();

  APPLY (remove_field, "Chest", "loot");
  assert_count (PROJECT, "'loot'", 1);
  assert_count (PALETTE, "'loot'", 0);
  assert_count (MAP, "'loot'", 1);
}

static void
test_rename_value (void)
{
  g_autoptr (PienaProject) project = project_new ();

  APPLY (rename_value, "Loot", "potion", "elixir");
  assert_count (PROJECT, "elixir", 4);
  assert_count (PALETTE, "elixir", 1);
  assert_count (MAP, "elixir", 3);
  assert_holds (MAP, "'gold,elixir,key'");
  assert_count (MAP, "potion", 1);
}

static void
test_remove_value (void)
{
  g_autoptr (PienaProject) project = project_new ();

  APPLY (remove_value, "Loot", "potion");
  assert_lacks (PROJECT, "potion");
  assert_holds (MAP, "'gold,key'");
  assert_count (MAP, "potion", 1);
  APPLY (remove_value, "Rank", "mid");
  assert_holds (MAP, "'rank': 1, 'ranks': 3");
}

static void
test_rename_enum_and_table (void)
{
  g_autoptr (PienaProject) project = project_new ();

  APPLY (rename_enum, "Loot", "Prize");
  APPLY (rename_table, "monsters", "beasts");
  assert_count (PROJECT, "'Prize'", 3);
  assert_count (PROJECT, "'beasts'", 2);
}

static void
test_changes_combine (void)
{
  g_autoptr (PienaProject) project = project_new ();
  PienaProjectChange *change = piena_project_change_new (project, "");

  g_assert_true (piena_project_change_rename_class (change, "Chest", "Box", NULL)
                 && piena_project_change_rename_field (change, "Box", "loot", "prize", NULL)
                 && piena_project_change_rename_value (change, "Loot", "potion", "elixir", NULL)
                 && fixture_apply (change, NULL));
  assert_count (MAP, "'prize': 'elixir'", 2);
}

/* The first instance overrides the value, and the second inherits it. */
static void
test_prefabs (void)
{
  g_autoptr (PienaProject) project = project_new ();
  g_autoptr (GFile) from = fixture_path ("stall.piena-prefab"),
                    to = fixture_path ("parts/booth.piena-prefab");

  fixture_put_map ("stall.piena-prefab",
                   "{'id': 1, 'class': 'Chest', 'at': [0, 0], 'properties': {'loot': 'potion'}}");
  fixture_put_map ("market.piena", "{'id': 1, 'at': [1, 1], 'prefab': 'stall.piena-prefab', 'overrides': "
                                   "[{'part': 1, 'properties': {'loot': 'key'}}]},"
                                   "{'id': 2, 'at': [3, 3], 'prefab': 'stall.piena-prefab'}");

  PienaDocument *market = fixture_open_tab ("market.piena");
  PienaProjectChange *both = piena_project_change_new (project, "");
  g_assert_true (piena_project_change_rename_class (both, "Chest", "Box", NULL)
                 && piena_project_change_rename_field (both, "Box", "loot", "prize", NULL)
                 && fixture_apply (both, NULL));
  g_assert_true (fixture_save (market, NULL, 0, NULL));
  fixture_close (market);
  APPLY (rename_value, "Loot", "key", "card");
  APPLY (move_map, from, to);
  assert_holds ("parts/booth.piena-prefab", "'prize': 'potion'");
  assert_count ("market.piena", "'parts/booth.piena-prefab'", 2);
  assert_count ("market.piena", "'overrides'", 1);
  assert_holds ("market.piena", "[{'part': 1, 'properties': {'prize': 'card'}}]");
}

static void
test_bad_names (void)
{
  g_autoptr (PienaProject) project = project_new ();
  g_autoptr (PienaProjectChange) change = piena_project_change_new (project, "");

  g_assert_false (piena_project_change_rename_class (change, "Chest", "shop", NULL));
  g_assert_false (piena_project_change_rename_class (change, "Chest", "NPC", NULL));
  g_assert_false (piena_project_change_rename_class (change, "npc", "Person", NULL));
  g_assert_false (piena_project_change_rename_class (change, "Chest", " ", NULL));
  g_assert_false (piena_project_change_rename_field (change, "Chest", "loot", "likes", NULL));
  g_assert_false (piena_project_change_remove_field (change, "Mimic", "loot", NULL));
  g_assert_false (piena_project_change_rename_value (change, "Loot", "key", "gold", NULL));
  g_assert_false (piena_project_change_rename_value (change, "Loot", "key", "a,b", NULL));
  g_assert_true (piena_project_change_is_quick (change));
}

static void
test_no_value_is_overwritten (void)
{
  g_autoptr (PienaProject) project = project_new ();
  PienaProjectChange *change = piena_project_change_new (project, "");
  g_autoptr (GError) error = NULL;

  fixture_put_map ("cave.piena",
                   "{'id': 1, 'class': 'Chest', 'at': [1, 1], 'properties': {'loot': 'key', 'prize': 5}}");

  g_autofree char *before = fixture_dump ();
  g_assert_true (piena_project_change_rename_field (change, "Chest", "loot", "prize", NULL));
  g_assert_false (fixture_apply (change, &error));
  g_assert_nonnull (strstr (error->message, "cave.piena"));
  assert_dump (before);
}

int
main (int argc, char **argv)
{
  fixture_init (&argc, &argv);
  g_test_add_func ("/definition-changes/rename-class", test_rename_class);
  g_test_add_func ("/definition-changes/rename-field", test_rename_field);
  g_test_add_func ("/definition-changes/remove-field", test_remove_field);
  g_test_add_func ("/definition-changes/rename-value", test_rename_value);
  g_test_add_func ("/definition-changes/remove-value", test_remove_value);
  g_test_add_func ("/definition-changes/rename-enum-and-table", test_rename_enum_and_table);
  g_test_add_func ("/definition-changes/changes-combine", test_changes_combine);
  g_test_add_func ("/definition-changes/prefabs", test_prefabs);
  g_test_add_func ("/definition-changes/bad-names", test_bad_names);
  g_test_add_func ("/definition-changes/no-value-is-overwritten", test_no_value_is_overwritten);
  return g_test_run ();
}

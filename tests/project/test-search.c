/* Finding maps and objects by a few letters. */
#include "project/search.h"
#include "support/fixtures.h"

/* @objects holds a name and a class for each, and ends with NULL. */
static void
add_map (GListStore *maps, const char *path, const char *const *objects)
{
  g_autoptr (GFile) folder = g_file_new_for_path ("/game"),
                    file = g_file_resolve_relative_path (folder, path);
  g_autoptr (PienaProjectMap) entry = piena_project_map_new (folder, file);
  g_autoptr (PienaMap) map = fixture_map_new (PIENA_SHAPE_DIAMOND, 4, 4);

  for (; objects && *objects; objects += 2)
    {
      PienaObject *object = piena_object_new ();

      object->name = g_strdup (objects[0]);
      object->class_name = g_strdup (objects[1]);
      piena_map_add_object (map, piena_map_get_layer (map, 2), object);
    }

  g_autoptr (PienaSummary) summary = piena_summary_new (map, NULL);
  if (objects)
    piena_project_map_set_summary (entry, summary);
  g_list_store_append (maps, entry);
}

static void
assert_finds (GListStore *maps, const char *query, guint limit, const char *expected)
{
  g_autoptr (GArray) results = piena_search_maps (G_LIST_MODEL (maps), query, limit);
  g_autoptr (GString) found = g_string_new (NULL);

  for (guint i = 0; i < results->len; i++)
    {
      const PienaSearchHit *result = &g_array_index (results, PienaSearchHit, i);

      g_string_append_printf (found, "%s%s", i ? " | " : "", piena_project_map_get_name (result->map));
      if (result->object)
        g_string_append_printf (found, ": %s", result->object->name ?: result->object->class_name);
    }
  g_assert_cmpstr (found->str, ==, expected);
}

static void
test_ranks_closer_matches_first (void)
{
  g_autoptr (GListStore) maps = g_list_store_new (PIENA_TYPE_PROJECT_MAP);

  add_map (maps, "great-estate.piena", NULL);
  add_map (maps, "floodgate.piena", NULL);
  add_map (maps, "town.piena", (const char *const[]){ "north gate", "", "gate", "", "", "gatekeeper", NULL });
  add_map (maps, "gate.tmx", NULL);
  assert_finds (maps, "GATE", 10,
                "gate | town: gate | town: north gate | floodgate | town: gatekeeper | great-estate");
  assert_finds (maps, "gate", 2, "gate | town: gate");
  assert_finds (maps, "ngt", 10, "town: north gate");
  assert_finds (maps, "  ", 3, "great-estate | floodgate | town");
  assert_finds (maps, "pna", 10, "");
  assert_finds (maps, ".tmx", 10, "gate");
}

static void
test_further_words_name_the_map (void)
{
  g_autoptr (GListStore) maps = g_list_store_new (PIENA_TYPE_PROJECT_MAP);

  add_map (maps, "caves/deep.piena", (const char *const[]){ "exit", "", "loot", "Chest", NULL });
  add_map (maps, "mines/low.piena", (const char *const[]){ "exit", "", NULL });
  assert_finds (maps, "exit mines", 10, "low: exit");
  assert_finds (maps, "deep chest", 10, "deep: loot");
  assert_finds (maps, "caves", 10, "deep");
}

static void
test_any_script (void)
{
  g_autoptr (GListStore) maps = g_list_store_new (PIENA_TYPE_PROJECT_MAP);

  add_map (maps, "长安城.piena",
           (const char *const[]){ "Café Straße", "", "СУНДУК", "", "ＢＯＳＳ１", "", "보물 상자", "", NULL });
  assert_finds (maps, "长城", 10, "长安城");
  assert_finds (maps, "城长", 10, "");
  assert_finds (maps, "cafe strasse", 10, "长安城: Café Straße");
  assert_finds (maps, "сндк", 10, "长安城: СУНДУК");
  assert_finds (maps, "boss1", 10, "长安城: ＢＯＳＳ１");
  assert_finds (maps, "상자", 10, "长安城: 보물 상자");
  assert_finds (maps, "\xff", 10, "");
}

int
main (int argc, char **argv)
{
  fixture_init (&argc, &argv);
  g_test_add_func ("/project/search/ranks-closer-matches-first", test_ranks_closer_matches_first);
  g_test_add_func ("/project/search/further-words-name-the-map", test_further_words_name_the_map);
  g_test_add_func ("/project/search/any-script", test_any_script);
  return g_test_run ();
}

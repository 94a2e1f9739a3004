/* Collect Art, for the files that properties name. */
#include "document/collect.h"
#include "formats/format.h"
#include "model/references.h"
#include "support/bytes.h"
#include "support/fixtures.h"

#include <glib/gstdio.h>

/* Adds a property that names the file @name, inside a class inside a list. */
static void
add_file_property (PienaProperties **properties, const char *name, const char *contents)
{
  PienaProperty *file = piena_property_new ("file", PIENA_PROPERTY_FILE);
  PienaProperty *class = piena_property_new ("", PIENA_PROPERTY_CLASS);
  g_autofree char *label = g_strdup_printf ("list%u", piena_properties_count (*properties));
  PienaProperty *list = piena_property_new (label, PIENA_PROPERTY_LIST);

  file->file = fixture_file (name, contents);
  piena_properties_set (&class->members, "file", file);
  piena_properties_set (&list->members, "", class);
  piena_properties_set (properties, label, list);
}

/* Collects and saves @map as game/m.piena, takes "art" away, and returns the map as it opens then. */
static PienaMap *
collect_and_reopen (PienaMap *map, guint n_missing)
{
  g_autoptr (GFile) file = fixture_file ("game/m.piena", NULL), art = fixture_file ("art", NULL),
                    away = fixture_file ("away", NULL);
  g_autoptr (PienaHistory) history = piena_history_new (map);
  g_autoptr (GError) error = NULL;
  g_autoptr (PienaCollection) collection = piena_collect_files (map, file, NULL, &error);

  g_assert_no_error (error);
  g_assert_cmpuint (collection->missing->len, ==, n_missing);
  piena_history_begin (history, "Collect");
  piena_collection_apply (collection, history);
  piena_history_commit (history);
  g_assert_true (piena_save_map (map, NULL, &(PienaIo){ .file = file }, NULL));
  g_rename (g_file_peek_path (art), g_file_peek_path (away));
  return piena_load_map (&(PienaIo){ .file = file }, NULL, NULL);
}

static PienaReferenceAction
append_contents (PienaReference *reference, gpointer list)
{
  g_autofree char *text = NULL;

  g_file_load_contents (reference->file, NULL, &text, NULL, NULL, NULL);
  g_string_append_printf (list, "[%.12s]", text ?: "");
  return PIENA_REFERENCE_KEEP;
}

/* How each file that @map names begins. */
static char *
list_contents (PienaMap *map)
{
  GString *list = g_string_new (NULL);

  piena_map_visit_references (map, PIENA_REFERENCES_TO_FILES, append_contents, list);
  return g_string_free (list, FALSE);
}

static void
test_files_come_along_from_every_holder (void)
{
  g_autoptr (PienaMap) map = fixture_map_new (PIENA_SHAPE_DIAMOND, 4, 4);
  PienaTile tile = fixture_add_element (map, 1, 1, 0);
  PienaObject *object = piena_map_get_object (map, fixture_add_object (map, tile, 1, 1));

  add_file_property (&piena_map_get_info (map)->properties, "art/song.ogg", "map");
  add_file_property (&piena_map_get_info (map)->properties, "art/gone.ogg", NULL);
  add_file_property (&piena_layer_get_info (piena_map_get_layer (map, 1))->properties, "art/b/song.ogg",
                     "layer");
  add_file_property (&object->properties, "art/\xb2\xdd.ogg", "object");
  add_file_property (&object->properties, "art/\xca\xf7.ogg", "its twin");
  add_file_property (&piena_map_get_element (map, tile)->properties, "art/step.ogg", "element");
  add_file_property (&piena_palette_get_info (piena_map_get_nth_palette (map, 0))->properties, "art/LICENSE",
                     "palette");

  g_autofree char *before = list_contents (map);
  g_autoptr (PienaMap) reopened = collect_and_reopen (map, 1);
  g_autofree char *after = list_contents (reopened);
  assert_contains (before, "[its twin]");
  g_assert_cmpstr (after, ==, before);
}

static void
test_a_named_map_or_folder_comes_whole (void)
{
  g_autoptr (PienaMap) map = fixture_map_new (PIENA_SHAPE_DIAMOND, 4, 4), cave = piena_map_copy (map);
  g_autoptr (GFile) cave_file = fixture_file ("art/maps/cave.tmx", NULL);

  add_file_property (&piena_map_get_info (cave)->properties, "art/drip.ogg", "drip");
  add_file_property (&piena_map_get_info (cave)->properties, "game/m.piena", NULL);
  g_assert_true (piena_save_map (cave, NULL, &(PienaIo){ .file = cave_file }, NULL));
  g_object_unref (fixture_file ("art/voices/en/hello.ogg", "hello"));
  add_file_property (&piena_map_get_info (map)->properties, "art/maps/cave.tmx", NULL);
  add_file_property (&piena_map_get_info (map)->properties, "art/voices", NULL);
  g_object_unref (collect_and_reopen (map, 0));

  g_autoptr (GFile) copy = fixture_file ("game/m-art/cave.tmx", NULL),
                    voice = fixture_file ("game/m-art/voices/en/hello.ogg", NULL);
  g_autoptr (PienaMap) reopened = piena_load_map (&(PienaIo){ .file = copy }, NULL, NULL);
  g_autofree char *named = list_contents (reopened), *hello = fixture_read (voice);
  g_assert_true (g_str_has_prefix (named, "[drip][{"));
  g_assert_cmpstr (hello, ==, "hello");
}

static void
test_the_art_of_a_prefab_in_the_folder_comes_along (void)
{
  g_object_unref (fixture_file ("art/crate.png", "a crate"));
  g_object_unref (fixture_file ("art/bell.ogg", "a bell"));
  g_object_unref (fixture_parse_map (
      "game/stall.piena-prefab",
      FIXTURE_MAP
      "'palettes': [{'key': 'a', 'elements': [{'id': 0, 'image': '../art/crate.png'}]}],"
      "'layers': [{'id': 1, 'type': 'objects', 'objects': [{'id': 1, 'element': 'a0', 'at': [0, 0],"
      "'properties': {'sound': {'type': 'file', 'value': '../art/bell.ogg'}}}]}]}",
      NULL, NULL));

  g_autoptr (PienaMap) map =
      fixture_parse_map ("game/m.piena",
                         FIXTURE_MAP "'layers': [{'id': 1, 'type': 'objects', 'objects': [{'id': 1, 'at': "
                                     "[2, 2], 'prefab': 'stall.piena-prefab'}]}]}",
                         NULL, NULL);
  g_autoptr (PienaMap) reopened = collect_and_reopen (map, 0);
  g_autofree char *after = list_contents (reopened), *text = fixture_print_map (reopened, NULL);

  assert_contains (after, "[a crate][a bell]");
  g_assert_null (strstr (text, "overrides"));
}

int
main (int argc, char **argv)
{
  fixture_init (&argc, &argv);
  g_test_add_func ("/collect/files-come-along-from-every-holder", test_files_come_along_from_every_holder);
  g_test_add_func ("/collect/a-named-map-or-folder-comes-whole", test_a_named_map_or_folder_comes_whole);
  g_test_add_func ("/collect/the-art-of-a-prefab-in-the-folder-comes-along",
                   test_the_art_of_a_prefab_in_the_folder_comes_along);
  return g_test_run ();
}

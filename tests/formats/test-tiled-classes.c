/* The values of a project's fields, through Tiled's maps. */
#include "support/definitions.h"

#include <string.h>

static PienaMap *
load (GFile *file, PienaDefinitions *definitions)
{
  g_autoptr (GError) error = NULL;
  PienaMap *map = piena_load_map (&(PienaIo){ .file = file, .definitions = definitions }, NULL, &error);

  g_assert_no_error (error);
  piena_map_set_definitions (map, definitions);
  return map;
}

static char *
save (PienaMap *map, const char *name)
{
  g_autoptr (GFile) file = fixture_file (name, NULL);
  g_autoptr (GError) error = NULL;

  piena_save_map (map, NULL, &(PienaIo){ .file = file }, &error);
  g_assert_no_error (error);
  return fixture_read (file);
}

static char *
print_values (PienaMap *map)
{
  GString *text = g_string_new (NULL);

  for (guint id = 0; id <= 2; id++)
    {
      g_autofree char *line = fixture_print_properties (id ? piena_map_get_object (map, id)->properties
                                                           : piena_map_get_info (map)->properties);

      g_string_append (text, line);
    }
  return g_string_free (text, FALSE);
}

static void
test_values_come_back (gconstpointer name)
{
  g_autoptr (PienaDefinitions) definitions = fixture_game_definitions ();
  g_autoptr (PienaMap) map = fixture_project_map (
      "map.piena", definitions, "'class': 'Chest', 'properties': {'loot': 'key'},",
      "{'id': 1, 'class': 'Chest', 'at': [1, 1], 'properties': {'extras': ['key'], 'lock': {'level': 4, "
      "'key': {'type': 'object', 'value': 8, 'map': 'a#b/cave.piena'}},"
      "'drop': {'type': 'cell', 'value': [-2, 3], 'map': 'cave.piena'}, 'twin': {'type': 'object', 'value': "
      "2, 'map': 'cave.piena'}, 'note': 'cave.piena#2'}},"
      "{'id': 2, 'class': 'Boss', 'at': [2, 2], 'properties': {'species': 'rat', 'traits': 'flying,undead', "
      "'fears': 'undead', 'rank': 0, 'facing': 'n'}}");
  g_autofree char *text = save (map, name);

  for (const char *const *part =
           (const char *const[]){ "\"Loot\"", "\"Lock\"", "\"monsters (rows)\"", "\"Trait (flags)\"",
                                  "\"Trait\"", "\"Rank\"", "\"direction\"", "\"cave.piena#-2,3\"", NULL };
       *part; part++)
    assert_contains (text, *part);

  g_autoptr (GFile) file = fixture_file (name, NULL), native = fixture_file ("back.piena", NULL);
  g_autoptr (PienaMap) tiled = load (file, definitions), lone = load (file, NULL);
  g_autofree char *again = save (tiled, name);
  g_free (save (tiled, "back.piena"));

  g_autoptr (PienaMap) back = load (native, definitions);
  g_autofree char *before = print_values (map), *after = print_values (back);
  g_assert_cmpstr (again, ==, text);
  g_assert_cmpstr (after, ==, before);
  g_assert_nonnull (piena_properties_find (piena_map_get_object (lone, 1)->properties, "twin")->file);
}

/* As Tiled writes it: nothing says which members are objects, colours or files, or which text is a cell. */
static void
test_the_project_supplies_types (void)
{
  g_autoptr (PienaDefinitions) definitions = fixture_game_definitions ();
  g_autofree char *json =
      g_strdelimit (g_strdup ("{'type': 'map', 'version': '1.10', 'orientation': 'isometric', 'width': 4, "
                              "'height': 4, 'tilewidth': 64, 'tileheight': 32, 'tilesets': [],"
                              "'layers': [{'id': 1, 'type': 'objectgroup', 'name': 'L', 'objects': [{'id': "
                              "1, 'type': 'Chest', 'x': 0, 'y': 0, 'properties': ["
                              "{'name': 'drop', 'type': 'string', 'value': '1,2'}, {'name': 'loot', 'type': "
                              "'string', 'value': 'key'},"
                              "{'name': 'lock', 'type': 'class', 'propertytype': 'Lock', 'value': {'key': 1, "
                              "'glow': '#80112233', 'sound': 'a.ogg'}}]}]}]}"),
                    "'", '"');
  g_autoptr (GFile) file = fixture_file ("map.tmj", json);
  g_autoptr (PienaMap) map = load (file, definitions);
  g_autofree char *values = fixture_print_properties (piena_map_get_object (map, 1)->properties),
                  *saved = save (map, "map.tmj");

  assert_contains (values, "'drop':{'type':'cell','value':[1,2]}");
  assert_contains (values, "{'key':{'type':'object','value':1},'glow':{'type':'color','value':'#11223380'},'"
                           "sound':{'type':'file','value':'a.ogg'}}");
  g_assert_cmpstr (saved, ==, json);
}

int
main (int argc, char **argv)
{
  fixture_init (&argc, &argv);
  g_test_add_data_func ("/tiled-classes/values-come-back-from-tmx", "map.tmx", test_values_come_back);
  g_test_add_data_func ("/tiled-classes/values-come-back-from-tmj", "map.tmj", test_values_come_back);
  g_test_add_func ("/tiled-classes/the-project-supplies-types", test_the_project_supplies_types);
  return g_test_run ();
}

#include "support/definitions.h"

#include "formats/native/members.h"

PienaDefinitions *
fixture_parse_project (const char *name, const char *text, GError **error)
{
  g_autofree char *json = g_strdelimit (g_strdup (text), "'", '"');
  g_autoptr (GFile) file = fixture_file (name, json);

  return piena_load_project (&(PienaIo){ .file = file }, error);
}

PienaDefinitions *
fixture_definitions (const char *members)
{
  g_autofree char *text = g_strdup_printf ("{'format': 'piena-project', %s}", members);
  g_autoptr (GError) error = NULL;
  PienaDefinitions *definitions = fixture_parse_project ("game.piena-project", text, &error);

  g_assert_no_error (error);
  return definitions;
}

PienaDefinitions *
fixture_game_definitions (void)
{
  g_autoptr (GFile) frozen = fixture_data_file ("version-2/game.piena-project");
  g_autofree char *text = fixture_read (frozen);
  PienaDefinitions *definitions = fixture_parse_project ("game.piena-project", text, NULL);
  PienaLookupTable *table = definitions->tables->pdata[0];

  table->columns = g_strsplit ("id,name", ",", -1);
  table->rows = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);
  g_ptr_array_add (table->rows, g_strsplit ("rat,Giant rat", ",", -1));
  g_ptr_array_add (table->rows, g_strsplit ("dragon,Dragon", ",", -1));
  return definitions;
}

PienaProperties *
fixture_properties (const char *text)
{
  g_autofree char *json = g_strdelimit (g_strdup_printf ("{'properties': %s}", text), "'", '"');
  g_autoptr (GFile) file = fixture_file ("map.piena", NULL);
  g_autoptr (PienaElement) carrier = piena_element_new (0, NULL);
  g_autoptr (GError) error = NULL;

  piena_native_parse_element (carrier, json, &(PienaIo){ .file = file }, &error);
  g_assert_no_error (error);
  return g_steal_pointer (&carrier->properties);
}

char *
fixture_print_properties (const PienaProperties *properties)
{
  g_autoptr (GFile) file = fixture_file ("map.piena", NULL);
  g_autoptr (PienaElement) carrier = piena_element_new (0, NULL);

  carrier->properties = piena_properties_ref ((PienaProperties *) properties);
  return g_strdelimit (
      piena_native_print_element (carrier, NULL, &(PienaIo){ .file = file }) ?: g_strdup (""), "\"", '\'');
}

PienaMap *
fixture_project_map (const char *name, PienaDefinitions *definitions, const char *members,
                     const char *objects)
{
  g_autofree char *text = g_strdup_printf (
      FIXTURE_MAP "%s 'layers': [{'id': 1, 'type': 'objects', 'name': 'Things', 'objects': [%s]}]}", members,
      objects);
  g_autoptr (GError) error = NULL;
  PienaMap *map = fixture_parse_map (name, text, NULL, &error);

  g_assert_no_error (error);
  piena_map_set_definitions (map, definitions);
  piena_map_flush (map);
  return map;
}

/* Both kinds of project file. */
#include "formats/tiled-extra.h"
#include "support/definitions.h"

#include <math.h>
#include <string.h>

static char *
print_project (const PienaDefinitions *definitions, const char *name)
{
  g_autoptr (GFile) file = fixture_file (name, NULL);
  g_autoptr (GError) error = NULL;

  piena_save_project (definitions, &(PienaIo){ .file = file }, &error);
  g_assert_no_error (error);
  return fixture_read (file);
}

static const PienaClassField *
get_field (const PienaDefinitions *definitions, const char *class_name, const char *name)
{
  const PienaClassField *field = piena_definitions_find_field (definitions, class_name, name);

  g_assert_nonnull (field);
  return field;
}

static void
assert_no_faults (const PienaDefinitions *definitions)
{
  g_autoptr (GPtrArray) faults = piena_definitions_check (definitions);

  g_assert_cmpstr (faults->len ? faults->pdata[0] : NULL, ==, NULL);
}

static void
test_version_2_is_written_back (void)
{
  g_autoptr (GFile) frozen = fixture_data_file ("version-2/game.piena-project");
  g_autoptr (PienaDefinitions) definitions = fixture_game_definitions ();
  g_autofree char *expected = fixture_read (frozen),
                  *text = print_project (definitions, "game.piena-project");

  g_assert_cmpstr (text, ==, expected);
  assert_no_faults (definitions);
}

static void
test_defaults_have_their_types (void)
{
  g_autoptr (PienaDefinitions) definitions = fixture_game_definitions ();
  g_autoptr (PienaProperties) values = piena_definitions_resolve (definitions, "Chest", NULL, NULL);
  g_autofree char *text = fixture_print_properties (values);

  assert_contains (text, "'weight':{'type':'float','value':2}");
  assert_contains (text,
                   "'glow':{'type':'color','value':'#ff0000'},'sound':{'type':'file','value':'click.ogg'}");
  assert_contains (
      text, "'drop':{'type':'cell','value':[3,4]},'twin':{'type':'object','value':7,'map':'cave.piena'}");
  g_assert_cmphex (get_field (definitions, "Lock", "glow")->initial->integer, ==, 0x80112233);
}

static void
test_short_forms (void)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (PienaDefinitions) definitions = fixture_parse_project (
      "SHORT.PIENA-PROJECT",
      "\xef\xbb\xbf{'classes': [{'name': '宝箱', 'fields': [{'name': 'a', 'default': 1.5}, {'name': 'b', "
      "'type': 'loot'},\r\n"
      "{'name': 'c', 'type': 'String'}, {'name': 'd', 'type': 'npc'}, {'name': 'e', 'default': null}]}],\r\n"
      "'enums': [{'name': 'Loot'}], 'format': 'piena-project'}",
      &error);

  g_assert_no_error (error);
  g_assert_cmpint (get_field (definitions, "宝箱", "a")->type, ==, PIENA_VALUE_FLOAT);
  g_assert_cmpint (get_field (definitions, "宝箱", "b")->type, ==, PIENA_VALUE_ENUM);
  g_assert_cmpint (get_field (definitions, "宝箱", "c")->type, ==, PIENA_VALUE_TEXT);
  g_assert_cmpstr (get_field (definitions, "宝箱", "d")->of, ==, "npc");
  g_assert_null (get_field (definitions, "宝箱", "e")->initial);
}

static void
test_errors_name_line_and_cause (void)
{
  static const char *const cases[][3] = {
    { "a.piena-project", "[]", ":1: This must be a JSON object" },
    { "a.piena-project", "{'format': 'piena-map'}", "not a project of Piena" },
    { "a.piena-project", "{'format': 'piena-project',\n'version': 3}",
      ":2: version: The file has version 3" },
    { "a.piena-project", "{'format': 'piena-project', 'classes': [\n{}]}",
      ":2: classes[0]: The member \"name\"" },
    { "a.piena-project", "{'format': 'piena-project', 'classes': [null]}",
      "classes[0]: This must not be null" },
    { "a.piena-project", "{'format': 'piena-project', 'enums': [{'name': ''}]}", "must not be empty" },
    { "a.piena-project", "{'format': 'piena-project', 'tables': [{'name': 't'}]}", "\"file\" is missing" },
    { "a.piena-project",
      "{'format': 'piena-project', 'classes': [{'name': 'A', 'fields': [\n\n{'name': 'x', 'type': "
      "'flaot'}]}]}",
      ":3: classes[0].fields[0].type: \"flaot\" is no" },
    { "a.piena-project", "{'format': 'piena-project', 'classes': [{'name': 'A', 'color': 'red'}]}",
      "#rrggbb" },
    { "a.tiled-project", "null", "must not be null" },
    { "a.tiled-project", "{'propertyTypes': [\n{'name': 'A', 'type': 'class', 'members': 3}]}",
      ":2: propertyTypes[0].members: This must be a list" },
    { "a.tiled-project", "{'properties': [{'name': 'piena:definitions', 'value': '{'}]}", "is damaged" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (fixture_parse_project (cases[i][0], cases[i][1], &error));
      assert_contains (error->message, cases[i][0]);
      assert_contains (error->message, cases[i][2]);
    }
}

static void
test_too_many_are_refused (void)
{
  g_autoptr (PienaDefinitions) definitions = piena_definitions_copy (NULL);
  g_autoptr (GFile) file = fixture_file ("many.piena-project", NULL);
  g_autoptr (GError) error = NULL;

  for (int i = 0; i <= PIENA_MAX_DEFINITIONS; i++)
    g_ptr_array_add (definitions->classes, piena_class_new ("A"));
  g_assert_false (piena_save_project (definitions, &(PienaIo){ .file = file }, &error));
  g_assert_error (error, PIENA_FORMAT_ERROR, PIENA_FORMAT_ERROR_LIMIT);
  g_assert_false (g_file_query_exists (file, NULL));
}

/* As Tiled lays it out, with a type, a member and settings that Piena does not know. */
static const char tiled_project[] = "{\n"
                                    "    'commands': [\n"
                                    "    ],\n"
                                    "    'folders': [\n"
                                    "        'maps'\n"
                                    "    ],\n"
                                    "    'properties': [\n"
                                    "    ],\n"
                                    "    'propertyTypes': [\n"
                                    "        {\n"
                                    "            'color': '#ffa0a0a4',\n"
                                    "            'id': 4,\n"
                                    "            'members': [\n"
                                    "                {\n"
                                    "                    'name': 'bag',\n"
                                    "                    'type': 'list',\n"
                                    "                    'value': [\n"
                                    "                    ]\n"
                                    "                },\n"
                                    "                {\n"
                                    "                    'name': 'sides',\n"
                                    "                    'propertyType': 'Sides',\n"
                                    "                    'type': 'int',\n"
                                    "                    'value': 3\n"
                                    "                },\n"
                                    "                {\n"
                                    "                    'name': 'tint',\n"
                                    "                    'type': 'color',\n"
                                    "                    'value': '#80112233'\n"
                                    "                },\n"
                                    "                {\n"
                                    "                    'name': 'vector',\n"
                                    "                    'type': 'point',\n"
                                    "                    'value': 0.5\n"
                                    "                }\n"
                                    "            ],\n"
                                    "            'name': 'NPC',\n"
                                    "            'type': 'class',\n"
                                    "            'useAs': [\n"
                                    "                'object'\n"
                                    "            ]\n"
                                    "        },\n"
                                    "        {\n"
                                    "            'id': 2,\n"
                                    "            'name': 'Sides',\n"
                                    "            'storageType': 'int',\n"
                                    "            'type': 'enum',\n"
                                    "            'values': [\n"
                                    "                'left',\n"
                                    "                'right'\n"
                                    "            ],\n"
                                    "            'valuesAsFlags': true\n"
                                    "        },\n"
                                    "        {\n"
                                    "            'id': 9,\n"
                                    "            'name': 'Union',\n"
                                    "            'type': 'union'\n"
                                    "        }\n"
                                    "    ]\n"
                                    "}\n";

static void
test_tiled_project_keeps_its_bytes (void)
{
  g_autoptr (PienaDefinitions) definitions = fixture_parse_project ("a.tiled-project", tiled_project, NULL);
  g_autofree char *text = g_strdelimit (print_project (definitions, "a.tiled-project"), "\"", '\'');

  g_assert_cmpstr (text, ==, tiled_project);
  g_assert_cmpint (get_field (definitions, "NPC", "sides")->type, ==, PIENA_VALUE_FLAGS);
  g_assert_cmphex (get_field (definitions, "NPC", "tint")->initial->integer, ==, 0x80112233);
  g_assert_true (get_field (definitions, "NPC", "bag")->has_mixed_items);
  assert_no_faults (definitions);
}

static void
test_tiled_project_is_edited (void)
{
  g_autoptr (PienaDefinitions) definitions = fixture_parse_project ("a.tiled-project", tiled_project, NULL);
  PienaClass *class = piena_class_new ("Door");
  PienaClassField *field = piena_class_field_new ("strength", PIENA_VALUE_INT);

  field->min = 5;
  g_ptr_array_add (class->fields, field);
  g_ptr_array_add (definitions->classes, class);

  g_autofree char *text = print_project (definitions, "a.tiled-project");
  g_autoptr (GFile) file = fixture_file ("a.tiled-project", NULL);
  g_autoptr (PienaDefinitions) again = piena_load_project (&(PienaIo){ .file = file }, NULL);
  g_autofree char *second = print_project (again, "a.tiled-project");
  assert_contains (text, "\"id\": 10,");
  assert_contains (text, "\"union\"");
  assert_contains (text, "\"point\"");
  g_assert_cmpfloat (get_field (again, "Door", "strength")->min, ==, 5);
  g_assert_cmpstr (second, ==, text);
}

static PienaDefinitions *
export_and_read (const PienaDefinitions *definitions, const char *from, const char *to)
{
  g_autoptr (GFile) file =
      fixture_file ("b.tiled-project", "{\"folders\": [\"maps\"], \"propertyTypes\": [{\"name\": \"Old\"}]}");
  g_autoptr (GError) error = NULL;

  piena_export_tiled_project (definitions, &(PienaIo){ .file = file }, &error);
  g_assert_no_error (error);

  g_autofree char *written = fixture_read (file);
  g_autoptr (GString) text = g_string_new (written);
  assert_contains (written, "\"maps\"");
  g_assert_null (strstr (written, "\"Old\""));
  g_assert_cmpuint (g_string_replace (text, from, to, 1), ==, 1);
  return fixture_parse_project ("b.tiled-project", text->str, NULL);
}

static void
test_all_survives_tiled (void)
{
  g_autoptr (PienaDefinitions) definitions = fixture_game_definitions ();
  g_autoptr (PienaDefinitions) back = export_and_read (definitions, "\"Trait (flags)\"", "\"Trait (flags)\"");

  /* Tiled lists types by name, and gives them ids. */
  g_assert_cmpuint (back->classes->len, ==, definitions->classes->len);
  g_assert_cmpuint (back->enums->len, ==, definitions->enums->len);
  piena_extra_set (&back->extra, PIENA_EXTRA_TILED, NULL);
  for (guint i = 0; i < definitions->classes->len; i++)
    {
      PienaClass *class = (PienaClass *) piena_definitions_find_class (
          back, ((PienaClass *) definitions->classes->pdata[i])->name);

      piena_extra_set (&class->extra, PIENA_EXTRA_TILED, NULL);
      g_ptr_array_add (back->classes, g_atomic_rc_box_acquire (class));
    }
  for (guint i = 0; i < definitions->enums->len; i++)
    {
      PienaEnum *type = (PienaEnum *) piena_definitions_find_enum (
          back, ((PienaEnum *) definitions->enums->pdata[i])->name);

      piena_extra_set (&type->extra, PIENA_EXTRA_TILED, NULL);
      g_ptr_array_add (back->enums, g_atomic_rc_box_acquire (type));
    }
  g_ptr_array_remove_range (back->classes, 0, definitions->classes->len);
  g_ptr_array_remove_range (back->enums, 0, definitions->enums->len);

  g_autofree char *before = print_project (definitions, "c.piena-project"),
                  *after = print_project (back, "c.piena-project");
  g_assert_cmpstr (after, ==, before);
}

static void
test_the_frozen_project_for_tiled_opens_whole (void)
{
  g_autoptr (GFile) file = fixture_data_file ("version-2/game.tiled-project");
  g_autoptr (PienaDefinitions) definitions = piena_load_project (&(PienaIo){ .file = file }, NULL);

  g_assert_cmpuint (definitions->classes->len, ==, 4);
  g_assert_cmpuint (piena_definitions_find_class (definitions, "Boss")->fields->len, ==, 1);
  g_assert_cmpint (get_field (definitions, "Boss", "species")->type, ==, PIENA_VALUE_ROW);
  g_assert_cmpstr (piena_definitions_find_table (definitions, "monsters")->encoding, ==, "GBK");
  assert_no_faults (definitions);
}

static void
test_edits_in_tiled_count (void)
{
  g_autoptr (PienaDefinitions) definitions = fixture_game_definitions ();
  g_autoptr (PienaDefinitions) richer = export_and_read (definitions, "\"value\": 10\n", "\"value\": 25\n");
  g_autoptr (PienaDefinitions) retyped =
      export_and_read (definitions, "\"type\": \"int\",\n                    \"value\": 10\n",
                       "\"type\": \"bool\", \"value\": true");
  g_autoptr (PienaDefinitions) standing =
      export_and_read (definitions, "\"value\": \"wander\"", "\"value\": \"stand\"");

  g_assert_cmpint (get_field (richer, "Chest", "gold")->initial->integer, ==, 25);
  g_assert_cmpfloat (get_field (richer, "Chest", "gold")->max, ==, 999);
  g_assert_cmpint (get_field (retyped, "Chest", "gold")->type, ==, PIENA_VALUE_BOOL);
  g_assert_false (isfinite (get_field (retyped, "Chest", "gold")->max));
  g_assert_cmpstr (get_field (standing, "Boss", "behavior")->initial->text, ==, "stand");
  g_assert_cmpstr (get_field (standing, "Monster", "behavior")->initial->text, ==, "wander");
}

int
main (int argc, char **argv)
{
  fixture_init (&argc, &argv);
  g_test_add_func ("/project/version-2-is-written-back", test_version_2_is_written_back);
  g_test_add_func ("/project/defaults-have-their-types", test_defaults_have_their_types);
  g_test_add_func ("/project/short-forms", test_short_forms);
  g_test_add_func ("/project/errors-name-line-and-cause", test_errors_name_line_and_cause);
  g_test_add_func ("/project/too-many-are-refused", test_too_many_are_refused);
  g_test_add_func ("/project/tiled-project-keeps-its-bytes", test_tiled_project_keeps_its_bytes);
  g_test_add_func ("/project/tiled-project-is-edited", test_tiled_project_is_edited);
  g_test_add_func ("/project/all-survives-tiled", test_all_survives_tiled);
  g_test_add_func ("/project/the-frozen-project-for-tiled-opens-whole",
                   test_the_frozen_project_for_tiled_opens_whole);
  g_test_add_func ("/project/edits-in-tiled-count", test_edits_in_tiled_count);
  return g_test_run ();
}

/* Inheritance, defaults, and what makes a value or a definition bad. */
#include "support/definitions.h"

#include <string.h>

static void
assert_resolves (const PienaDefinitions *definitions, const char *class_name, const char *own,
                 const char *inherited, const char *expected)
{
  g_autoptr (PienaProperties) over = fixture_properties (own), under = fixture_properties (inherited),
                              wanted = fixture_properties (expected);
  g_autoptr (PienaProperties) values = piena_definitions_resolve (definitions, class_name, over, under);
  g_autofree char *text = fixture_print_properties (values), *wanted_text = fixture_print_properties (wanted);

  g_assert_cmpstr (text, ==, wanted_text);
}

static void
test_inheritance (void)
{
  g_autoptr (PienaDefinitions) definitions = fixture_game_definitions ();
  g_autoptr (GPtrArray) fields = piena_definitions_list_fields (definitions, "boss");
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint i = 0; i < fields->len; i++)
    g_string_append_printf (names, "%s ", ((PienaClassField *) fields->pdata[i])->name);
  g_assert_cmpstr (names->str, ==, "behavior radius route facing species traits fears rank ");
  g_assert_cmpint (piena_definitions_get_role (definitions, "BOSS"), ==, PIENA_ROLE_NPC);
  g_assert_cmpint (piena_definitions_get_role (definitions, "Chest"), ==, PIENA_ROLE_NONE);
  g_assert_cmpint (piena_definitions_get_role (NULL, "Teleport"), ==, PIENA_ROLE_TELEPORT);
  g_assert_true (piena_definitions_is_a (definitions, "Boss", "npc"));
  g_assert_false (piena_definitions_is_a (definitions, "Monster", "Boss"));
  g_assert_false (piena_definitions_is_a (definitions, NULL, "Boss"));
  assert_resolves (definitions, "Boss", "{}", "{}",
                   "{'traits': 'flying,undead', 'fears': 'flying', 'rank': 1, 'behavior': 'wander'}");
}

static void
test_a_class_adds_to_a_built_in_one (void)
{
  g_autoptr (PienaDefinitions) definitions =
      fixture_definitions ("'classes': [{'name': 'Named', 'color': '#010203', 'fields': [{'name': 'title'}]},"
                           "{'name': 'NPC', 'extends': 'Named', 'fields': [{'name': 'hp', 'default': 3}]}, "
                           "{'name': 'Guard', 'extends': 'npc'},"
                           "{'name': 'Spawn', 'extends': 'spawn'}]");
  g_autoptr (GPtrArray) faults = piena_definitions_check (definitions);

  g_assert_cmpuint (faults->len, ==, 0);
  g_assert_cmpint (piena_definitions_get_role (definitions, "Guard"), ==, PIENA_ROLE_NPC);
  g_assert_cmpint (piena_definitions_get_role (definitions, "spawn"), ==, PIENA_ROLE_SPAWN);
  g_assert_cmphex (piena_definitions_get_colour (definitions, "Guard"), ==, 0xff010203);
  g_assert_nonnull (piena_definitions_find_field (definitions, "Guard", "radius"));
  assert_resolves (definitions, "Guard", "{}", "{}", "{'title': '', 'hp': 3}");
}

static void
test_own_over_element_over_class (void)
{
  g_autoptr (PienaDefinitions) definitions = fixture_definitions (
      "'classes': [{'name': 'Size', 'fields': [{'name': 'w', 'default': 1}, {'name': 'h', 'default': 1}, "
      "{'name': 'd', 'default': 1}, {'name': 'e', 'default': 1}]},"
      "{'name': 'Box', 'fields': [{'name': 'size', 'type': 'Size', 'default': {'d': 4}}, {'name': 'mass', "
      "'type': 'float'},"
      "{'name': 'count', 'type': 'int', 'min': 1.5}, {'name': 'parts', 'type': 'Size', 'list': true}]}]");

  assert_resolves (definitions, "Box", "{'free': 1, 'size': {'w': 2}, 'mass': 3, 'parts': [{'h': 9}]}",
                   "{'size': {'w': 7, 'h': 3}}",
                   "{'size': {'w': 2, 'h': 3, 'd': 4, 'e': 1}, 'mass': {'type': 'float', 'value': 3}, "
                   "'count': 2, 'parts': [{'w': 1, 'h': 9, 'd': 1, 'e': 1}], 'free': 1}");
  assert_resolves (definitions, "Unknown", "{'a': 1}", "{'b': 2, 'a': 2}", "{'b': 2, 'a': 1}");
  assert_resolves (NULL, NULL, "{}", "{}", "{}");
}

static void
test_a_property_names_its_own_class (void)
{
  g_autoptr (PienaDefinitions) definitions = fixture_definitions (
      "'classes': [{'name': 'Size', 'fields': [{'name': 'w', 'default': 1}, {'name': 'h', 'default': 1}]}]");

  assert_resolves (definitions, NULL, "{'s': {'type': 'class', 'class': 'Size', 'value': {'h': 2}}}", "{}",
                   "{'s': {'type': 'class', 'class': 'Size', 'value': {'w': 1, 'h': 2}}}");
}

static void
test_built_in_fields_keep_their_enums (void)
{
  g_autoptr (PienaDefinitions) definitions =
      fixture_definitions ("'enums': [{'name': 'Direction', 'values': ['up']}]");

  g_assert_cmpuint (
      g_strv_length (piena_class_field_find_enum (piena_definitions_find_field (definitions, "npc", "facing"),
                                                  definitions)
                         ->values),
      ==, 8);
  g_assert_cmpstr (piena_definitions_find_enum (definitions, "Direction")->values[0], ==, "up");
}

static guint
count_values (const PienaProperties *properties)
{
  guint count = piena_properties_count (properties);

  for (guint i = 0; i < piena_properties_count (properties); i++)
    count += count_values (((PienaProperty *) properties->pdata[i])->members);
  return count;
}

static void
test_nesting_ends (void)
{
  g_autoptr (GString) text = g_string_new ("'classes': [{'name': 'Self', 'fields': [{'name': 'a', 'type': "
                                           "'Self'}, {'name': 'b', 'type': 'Self'}]}");

  /* Ten of each within the one before would be 10¹² values. */
  for (int i = 0; i < 12; i++)
    {
      g_string_append_printf (text, ", {'name': 'C%d', 'fields': [", i);
      for (int j = 0; j < 10; j++)
        g_string_append_printf (text, "%s{'name': 'f%d', 'type': 'class', 'of': 'C%d'}", j ? "," : "", j,
                                i + 1);
      g_string_append (text, "]}");
    }

  g_autoptr (PienaDefinitions) definitions = fixture_definitions (g_string_append (text, "]")->str);
  g_autoptr (PienaProperties) own = piena_definitions_resolve (definitions, "Self", NULL, NULL),
                              vast = piena_definitions_resolve (definitions, "C0", NULL, NULL);
  g_assert_cmpuint (count_values (own), ==, 6);
  g_assert_cmpuint (count_values (vast), <, 100000);
}

static void
test_values_are_judged (void)
{
  static const char *const cases[][4] = {
    { "Chest", "gold", "999", NULL },
    { "Chest", "gold", "2.0", NULL },
    { "Chest", "gold", "1000", "1000 is outside the range from 0 to 999." },
    { "Chest", "gold", "1.5", "This must be a whole number." },
    { "Chest", "gold", "'10'", "This must be a whole number." },
    { "Chest", "weight", "3", NULL },
    { "Chest", "locked", "1", "This must be yes or no." },
    { "Chest", "loot", "'potoin'", "“potoin” is not in the enum “Loot”. Did you mean “potion”?" },
    { "Chest", "loot", "'KEY'", "“KEY” is not in the enum “Loot”. Did you mean “key”?" },
    { "Chest", "loot", "'sword'", "“sword” is not in the enum “Loot”." },
    { "Chest", "loot", "''", "This must be a value of the enum “Loot”." },
    { "Chest", "extras", "'gold'", "This must be a list." },
    { "Chest", "extras", "['gold', 7]", "extras[2]: This must be a value of the enum “Loot”." },
    { "Chest", "anything", "['gold', 7]", NULL },
    { "Chest", "lock", "{'level': 0}", "lock.level: 0 is outside the range from 1 to 5." },
    { "Chest", "twin", "7", "This must be an object." },
    { "Boss", "traits", "''", NULL },
    { "Boss", "traits", "'undead,flying'", NULL },
    { "Boss", "traits", "'undead,flyng'", "“flyng” is not in the enum “Trait”. Did you mean “flying”?" },
    { "Boss", "rank", "2", "The number 2 stands for nothing in the enum “Rank”." },
    { "Boss", "behavior", "'Wander'", NULL },
    { "Boss", "species", "'rat'", NULL },
    { "Boss", "species", "''", "A value is required." },
    { "Boss", "species", NULL, "A value is required." },
    { "Boss", "species", "'giant rat'",
      "The table “monsters” has no row with the id “giant rat”. Did you mean “rat”?" },
  };
  g_autoptr (PienaDefinitions) definitions = fixture_game_definitions ();

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *json = cases[i][2] ? g_strdup_printf ("{'v': %s}", cases[i][2]) : g_strdup ("{}");
      g_autoptr (PienaProperties) properties = fixture_properties (json);
      g_autofree char *fault =
          piena_class_field_check_value (piena_definitions_find_field (definitions, cases[i][0], cases[i][1]),
                                         definitions, piena_properties_find (properties, "v"));

      g_assert_cmpstr (fault, ==, cases[i][3]);
    }
}

static void
test_definitions_are_judged (void)
{
  static const char *const cases[][2] = {
    { "'classes': [{'name': 'A', 'extends': 'B'}, {'name': 'B', 'extends': 'A'}]",
      "“A” extends itself: A → B → A." },
    { "'classes': [{'name': 'A', 'extends': 'A'}]", "A → A." },
    { "'classes': [{'name': 'A', 'extends': 'teleprot'}]", "not defined. Did you mean “teleport”?" },
    { "'classes': [{'name': 'A'}, {'name': 'A'}]", "Several classes" },
    { "'classes': [{'name': 'A', 'fields': [{'name': 'x'}, {'name': 'x'}]}]", "another field" },
    { "'classes': [{'name': 'A', 'fields': [{'name': 'x', 'type': 'enum', 'of': 'Lot'}]}]",
      "no enum called “Lot”" },
    { "'classes': [{'name': 'A', 'fields': [{'name': 'x', 'type': 'row'}]}]", "no table" },
    { "'classes': [{'name': 'A', 'fields': [{'name': 'x', 'type': 'object', 'of': 'B'}]}]",
      "no class called “B”" },
    { "'classes': [{'name': 'A', 'fields': [{'name': 'x', 'type': 'A'}]}]", "contain itself" },
    { "'classes': [{'name': 'A', 'fields': [{'name': 'x', 'type': 'int', 'min': 2, 'max': 1}]}]",
      "minimum is above" },
    { "'classes': [{'name': 'A', 'fields': [{'name': 'x', 'type': 'int', 'default': 'ten'}]}]",
      "default is bad. This must be a whole" },
    { "'enums': [{'name': 'E', 'values': ['a', 'a']}]", "twice" },
    { "'enums': [{'name': 'E', 'values': ['a,b']}], 'classes': [{'name': 'A', 'fields': [{'name': 'x', "
      "'type': 'flags', 'of': 'E'}]}]",
      "commas" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (PienaDefinitions) definitions = fixture_definitions (cases[i][0]);
      g_autoptr (GPtrArray) faults = piena_definitions_check (definitions);

      piena_properties_unref (piena_definitions_resolve (definitions, "A", NULL, NULL));
      g_assert_cmpuint (faults->len, >, 0);
      assert_contains (faults->pdata[0], cases[i][1]);
    }
}

static void
test_copies_leave_the_original (void)
{
  g_autoptr (PienaDefinitions) definitions = fixture_game_definitions (),
                               copy = piena_definitions_copy (definitions);
  g_autoptr (PienaClass) class = piena_class_copy (definitions->classes->pdata[0]);
  g_autoptr (PienaClassField) field = piena_class_field_copy (class->fields->pdata[0]);
  g_autoptr (PienaEnum) type = piena_enum_copy (definitions->enums->pdata[0]);
  g_autoptr (PienaLookupTable) table = piena_lookup_table_copy (definitions->tables->pdata[0]);

  g_ptr_array_set_size (copy->classes, 0);
  g_ptr_array_set_size (class->fields, 0);
  *field->name = *type->values[0] = *table->columns[0] = '?';
  g_assert_nonnull (piena_definitions_find_field (definitions, "Lock", "level"));
  g_assert_cmpstr (piena_definitions_find_enum (definitions, "loot")->values[0], ==, "gold");
  g_assert_cmpint (
      piena_lookup_table_find_row (piena_definitions_find_table (definitions, "monsters"), "dragon"), ==, 1);
}

int
main (int argc, char **argv)
{
  fixture_init (&argc, &argv);
  g_test_add_func ("/classes/inheritance", test_inheritance);
  g_test_add_func ("/classes/a-class-adds-to-a-built-in-one", test_a_class_adds_to_a_built_in_one);
  g_test_add_func ("/classes/own-over-element-over-class", test_own_over_element_over_class);
  g_test_add_func ("/classes/a-property-names-its-own-class", test_a_property_names_its_own_class);
  g_test_add_func ("/classes/built-in-fields-keep-their-enums", test_built_in_fields_keep_their_enums);
  g_test_add_func ("/classes/nesting-ends", test_nesting_ends);
  g_test_add_func ("/classes/values-are-judged", test_values_are_judged);
  g_test_add_func ("/classes/definitions-are-judged", test_definitions_are_judged);
  g_test_add_func ("/classes/copies-leave-the-original", test_copies_leave_the_original);
  return g_test_run ();
}

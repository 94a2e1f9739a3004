/* Editing classes, fields and enums. */
#include "edit/classes/class-edits.h"
#include "edit/classes/conversion.h"
#include "edit/classes/field-edits.h"

static void
add_field (PienaDefinitions *definitions, const char *class_name, const char *text)
{
  g_autoptr (PienaClassField) field = piena_class_field_parse (text);

  g_assert_true (piena_definitions_add_field (definitions, class_name, field, NULL));
}

/* A chest with gold and loot, and a mimic that extends it. */
static PienaDefinitions *
make_definitions (void)
{
  PienaDefinitions *definitions = piena_definitions_copy (NULL);
  g_autoptr (PienaClassField) loot = piena_class_field_new ("loot", PIENA_VALUE_ENUM);

  g_assert_true (piena_definitions_add (definitions, PIENA_DEFINITION_CLASS, "chest", NULL));
  g_assert_true (piena_definitions_add (definitions, PIENA_DEFINITION_CLASS, "mimic", NULL));
  g_assert_true (piena_definitions_add (definitions, PIENA_DEFINITION_ENUM, "item", NULL));
  g_assert_true (piena_definitions_add_value (definitions, "item", "potion", NULL));
  g_assert_true (piena_definitions_add_value (definitions, "item", "sword", NULL));
  g_assert_true (piena_definitions_set_base (definitions, "mimic", "chest", NULL));
  loot->of = g_strdup ("item");
  add_field (definitions, "chest", "gold = 10");
  g_assert_true (piena_definitions_add_field (definitions, "chest", loot, NULL));
  return definitions;
}

static void
assert_refused (gboolean result, GError **error, const char *words)
{
  g_assert_false (result);
  g_assert_nonnull (strstr ((*error)->message, words));
  g_clear_error (error);
}

static void
test_bad_edits_are_refused (void)
{
  g_autoptr (PienaDefinitions) all = make_definitions ();
  g_autoptr (PienaClassField) gold = piena_class_field_parse (" gold ");
  GError *error = NULL;

  assert_refused (piena_definitions_add (all, PIENA_DEFINITION_CLASS, "Chest", &error), &error,
                  "class “chest”");
  assert_refused (piena_definitions_add (all, PIENA_DEFINITION_CLASS, "item", &error), &error, "enum “item”");
  assert_refused (piena_definitions_add (all, PIENA_DEFINITION_ENUM, "direction", &error), &error, "already");
  assert_refused (piena_definitions_add_value (all, "item", "sword", &error), &error, "already");
  assert_refused (piena_definitions_add_value (all, "item", "a,b", &error), &error, "comma");
  assert_refused (piena_definitions_add_field (all, "mimic", gold, &error), &error, "already");
  assert_refused (piena_definitions_set_base (all, "chest", "mimic", &error), &error, "itself");
  assert_refused (piena_definitions_remove (all, PIENA_DEFINITION_CLASS, "chest", &error), &error,
                  "“mimic” extends");
  assert_refused (piena_definitions_remove (all, PIENA_DEFINITION_ENUM, "item", &error), &error,
                  "“loot” of “chest”");
  g_assert_true (piena_definitions_remove (all, PIENA_DEFINITION_CLASS, "mimic", NULL));
  g_assert_cmpuint (all->classes->len, ==, 1);
}

static void
test_edits_leave_the_original_alone (void)
{
  g_autoptr (PienaDefinitions) before = make_definitions (), all = piena_definitions_copy (before);

  g_assert_cmpstr (piena_definitions_duplicate (all, PIENA_DEFINITION_CLASS, "chest"), ==, "chest 2");
  g_assert_true (piena_definitions_move (all, PIENA_DEFINITION_CLASS, "chest 2", -1));
  g_assert_false (piena_definitions_move (all, PIENA_DEFINITION_CLASS, "chest 2", -1));
  g_assert_true (piena_definitions_move_field (all, "chest", "gold", 1));
  g_assert_false (piena_definitions_move_field (all, "chest", "gold", 1));
  g_assert_true (piena_definitions_move_value (all, "item", "sword", -1, NULL));

  g_autoptr (PienaProperties) values = piena_definitions_resolve (all, "chest", NULL, NULL);
  g_assert_cmpstr (((PienaProperty *) values->pdata[0])->name, ==, "loot");
  g_assert_cmpstr (piena_properties_get_string (values, "loot"), ==, "potion");
  g_assert_cmpstr (piena_definitions_find_enum (all, "item")->values[0], ==, "sword");
  g_assert_cmpstr (piena_definitions_find_enum (before, "item")->values[0], ==, "potion");
  g_assert_null (piena_definitions_find_field (before, "chest", "loot")->initial);
  g_assert_cmphex (piena_definitions_get_colour (all, "chest"), !=,
                   piena_definitions_get_colour (all, "mimic"));
}

static void
test_an_override_follows_its_field (void)
{
  g_autoptr (PienaDefinitions) all = make_definitions ();
  g_autoptr (PienaClassField) richer = piena_class_field_parse ("gold = 99");

  piena_definitions_put_field (all, "mimic", richer);

  g_autoptr (PienaClassField) fine = piena_class_field_retype (
      piena_definitions_find_field (all, "chest", "gold"), all, PIENA_VALUE_FLOAT, NULL, FALSE);
  fine->max = 500;
  fine->help = g_strdup ("Coins");
  piena_definitions_put_field (all, "chest", fine);

  const PienaClassField *gold = piena_definitions_find_field (all, "mimic", "gold");
  g_assert_cmpint (gold->type, ==, PIENA_VALUE_FLOAT);
  g_assert_cmpfloat (gold->initial->number, ==, 99);
  g_assert_cmpfloat (gold->max, ==, 500);
  g_assert_cmpstr (gold->help, ==, "Coins");
  piena_definitions_inherit_field (all, "mimic", "gold");
  g_assert_cmpfloat (piena_definitions_find_field (all, "mimic", "gold")->initial->number, ==, 10);
}

static void
test_values_convert_only_without_loss (void)
{
  static const struct
  {
    const char *field;
    PienaValueType type;
    const char *text; /* of the result; NULL if there is none */
  } cases[] = {
    { "a = 12", PIENA_VALUE_FLOAT, "12" },
    { "a = 0.1", PIENA_VALUE_TEXT, "0.1" },
    { "a = 2.0", PIENA_VALUE_INT, "2" },
    { "a = 1.5", PIENA_VALUE_INT, NULL },
    { "a = many", PIENA_VALUE_INT, NULL },
    { "a = Yes", PIENA_VALUE_INT, "1" },
    { "a = 0", PIENA_VALUE_BOOL, "false" },
    { "a = 2", PIENA_VALUE_BOOL, NULL },
    { "a = 7", PIENA_VALUE_OBJECT, NULL },
    { "a = #ff8000", PIENA_VALUE_TEXT, "#ffff8000" },
    { "a = sword", PIENA_VALUE_ENUM, "sword" },
    { "a = axe", PIENA_VALUE_ENUM, NULL },
    { "a = potion, sword", PIENA_VALUE_FLAGS, "potion,sword" },
  };
  g_autoptr (PienaDefinitions) all = make_definitions ();

  ((PienaEnum *) all->enums->pdata[0])->stores_numbers = TRUE;
  for (guint i = 0; i < G_N_ELEMENTS (cases) * 2; i++)
    {
      g_autoptr (PienaClassField) field = piena_class_field_parse (cases[i / 2].field);
      g_autoptr (PienaClassField) other =
          piena_class_field_retype (field, all, cases[i / 2].type, "item", i % 2);
      g_autoptr (PienaClassField) text = piena_class_field_retype (other, all, PIENA_VALUE_TEXT, NULL, FALSE);

      g_assert_cmpstr (text->initial ? text->initial->text : NULL, ==, cases[i / 2].text);
      if (other->initial)
        g_assert_cmpint (other->initial->type, ==,
                         i % 2 ? PIENA_PROPERTY_LIST : piena_class_field_get_item_type (other, all));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/classes/bad-edits-are-refused", test_bad_edits_are_refused);
  g_test_add_func ("/classes/edits-leave-the-original-alone", test_edits_leave_the_original_alone);
  g_test_add_func ("/classes/an-override-follows-its-field", test_an_override_follows_its_field);
  g_test_add_func ("/classes/values-convert-only-without-loss", test_values_convert_only_without_loss);
  return g_test_run ();
}

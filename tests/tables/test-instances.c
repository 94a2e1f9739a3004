#include "formats/csv/lookup-table.h"
#include "model/equal.h"
#include "support/bytes.h"
#include "support/fixtures.h"
#include "tables/csv-export.h"
#include "tables/csv-import.h"
#include "tables/instance-table.h"
#include "tables/paste.h"

/* Two maps, each with the monsters 1 to 3, the boss 4 and the spawn point 5. Monster 2 shows an element with
 * 20 hp. */
typedef struct
{
  PienaDefinitions *definitions;
  PienaInstanceTable *table;
  const GPtrArray *columns;
  GFile *files[2];
  PienaHistory *histories[2];
} Game;

static PienaClassField *
add_field (PienaClass *class, const char *name, PienaValueType type, const char *of)
{
  PienaClassField *field = piena_class_field_new (name, type);

  field->of = g_strdup (of);
  g_ptr_array_add (class->fields, field);
  return field;
}

static PienaProperty *
new_int (const char *name, int integer)
{
  PienaProperty *property = piena_property_new (name, PIENA_PROPERTY_INT);

  property->integer = integer;
  return property;
}

static PienaDefinitions *
make_definitions (void)
{
  PienaDefinitions *definitions = piena_definitions_copy (NULL);
  PienaClass *monster = piena_class_new ("monster"), *boss = piena_class_new ("boss"),
             *drop = piena_class_new ("drop");
  PienaEnum *sides = piena_enum_new ("sides", (const char *[]){ "left", "right", NULL });
  g_autoptr (GFile) file = fixture_data_file ("tables/monsters.csv");
  g_autoptr (PienaLookupTable) kinds = piena_lookup_table_new ("kinds", file);
  PienaClassField *hp = add_field (monster, "hp", PIENA_VALUE_INT, NULL);

  hp->initial = new_int ("hp", 10);
  hp->max = 5000;
  add_field (monster, "speed", PIENA_VALUE_FLOAT, NULL);
  add_field (monster, "loot", PIENA_VALUE_ENUM, "loot");
  add_field (monster, "kind", PIENA_VALUE_ROW, "kinds");
  add_field (monster, "name", PIENA_VALUE_TEXT, NULL);
  add_field (monster, "best", PIENA_VALUE_CLASS, "drop");
  add_field (drop, "item", PIENA_VALUE_TEXT, NULL);
  add_field (drop, "count", PIENA_VALUE_INT, NULL);
  boss->extends = g_strdup ("monster");
  add_field (boss, "flies", PIENA_VALUE_BOOL, NULL);
  add_field (boss, "tint", PIENA_VALUE_COLOR, NULL);
  add_field (boss, "script", PIENA_VALUE_FILE, NULL);
  add_field (boss, "likes", PIENA_VALUE_FLAGS, "loot");
  add_field (boss, "guards", PIENA_VALUE_FLAGS, "sides");
  add_field (boss, "home", PIENA_VALUE_CELL, NULL);
  add_field (boss, "pet", PIENA_VALUE_OBJECT, NULL);
  add_field (boss, "waves", PIENA_VALUE_INT, NULL)->is_list = TRUE;
  add_field (boss, "drops", PIENA_VALUE_CLASS, "drop")->is_list = TRUE;
  sides->stores_numbers = TRUE;
  g_ptr_array_add (definitions->classes, monster);
  g_ptr_array_add (definitions->classes, boss);
  g_ptr_array_add (definitions->classes, drop);
  g_ptr_array_add (definitions->enums, piena_enum_new ("loot", (const char *[]){ "gold", "potion", NULL }));
  g_ptr_array_add (definitions->enums, sides);
  g_ptr_array_add (definitions->tables, piena_lookup_table_read (kinds));
  return definitions;
}

static void
refresh (Game *game)
{
  for (int i = 0; i < 2; i++)
    {
      g_autoptr (PienaMap) snapshot = piena_history_copy_map (game->histories[i]);

      piena_instance_table_set_map (game->table, game->files[i], snapshot);
    }
  piena_instance_table_update (game->table);
}

static void
set_up (Game *game, gconstpointer unused)
{
  static const char *const classes[] = { "monster", NULL, "Monster", "boss", "spawn" }, *const names[] = {
    "rat 10", "rat 9", NULL, "King", "start"
  };
  g_autoptr (GFile) base = fixture_file ("game.piena-project", NULL);

  game->definitions = make_definitions ();
  game->table = piena_instance_table_new (game->definitions, "monster", base, TRUE);
  game->columns = piena_instance_table_get_columns (game->table);
  for (int i = 0; i < 2; i++)
    {
      g_autoptr (PienaMap) map = fixture_map_new (PIENA_SHAPE_DIAMOND, 8, 8);
      PienaTile tile = fixture_add_element (map, 1, 1, 1);
      PienaElement *element = piena_map_get_element (map, tile);

      element->class_name = g_strdup ("monster");
      piena_properties_set (&element->properties, "hp", new_int ("hp", 20));
      for (int j = 0; j < 5; j++)
        {
          PienaObject *object = piena_map_get_object (map, fixture_add_object (map, j == 1 ? tile : 0, j, 2));

          object->class_name = g_strdup (classes[j]);
          object->name = g_strdup (names[j]);
        }
      game->files[i] = fixture_file (i ? "caves/b.piena" : "a.piena", NULL);
      game->histories[i] = piena_history_new (map);
    }
  refresh (game);
}

static void
tear_down (Game *game, gconstpointer unused)
{
  for (int i = 0; i < 2; i++)
    {
      g_object_unref (game->files[i]);
      g_object_unref (game->histories[i]);
    }
  g_object_unref (game->table);
  piena_definitions_unref (game->definitions);
}

static const PienaColumn *
column (Game *game, const char *name)
{
  return game->columns->pdata[piena_columns_find_named (game->columns, name)];
}

static PienaInstance *
row (Game *game, guint position)
{
  return piena_instance_table_get_rows (game->table)->pdata[position];
}

static void
apply (Game *game, const GArray *edits)
{
  for (int i = 0; i < 2; i++)
    {
      piena_history_begin (game->histories[i], "Edit");
      piena_cell_edits_apply (edits, game->histories[i], game->files[i]);
      piena_history_commit (game->histories[i]);
    }
  refresh (game);
}

static void
type (Game *game, guint position, const char *name, const char *text)
{
  g_autoptr (GArray) edits = piena_cell_edits_new ();
  g_autoptr (GError) error = NULL;

  piena_cell_edits_add_text (edits, row (game, position), column (game, name), text,
                             PIENA_DECIMAL_LIKELY_POINT, &error);
  g_assert_no_error (error);
  apply (game, edits);
}

static void
assert_column (Game *game, const char *name, const char *wanted)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < g_list_model_get_n_items (G_LIST_MODEL (game->table)); i++)
    {
      g_autofree char *label =
          piena_instance_dup_label (row (game, i), column (game, name), PIENA_DECIMAL_POINT);

      g_string_append_printf (text, "%s%s", i ? "|" : "", label);
    }
  g_assert_cmpstr (text->str, ==, wanted);
}

static PienaTableImport *
import (Game *game, const char *text)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));
  g_autoptr (GPtrArray) all = piena_instance_table_list_all (game->table),
                        rows = piena_instances_snapshot (all);

  return piena_table_import_new (rows, game->columns, bytes, NULL, &(PienaIo){ 0 }, NULL);
}

static char *export(Game *game, char separator)
{
  g_autoptr (GBytes) bytes =
      piena_instances_write_csv (piena_instance_table_get_rows (game->table), game->columns, separator);

  return g_strndup (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
}

static void
test_rows_inherit_from_element_and_class (Game *game, gconstpointer unused)
{
  g_autofree char *text = export(game, ',');

  assert_contains (
      text,
      "\xef\xbb\xbfid,map,name,class,cell,hp,speed,loot,kind,field.name,best.item,best.count,flies,tint,");
  assert_contains (text, "\r\n2,caves/b.piena,rat 9,monster,\"(1, 2)\",20,0,gold,,,,0,,,");
  assert_column (game, "hp", "10|20|10|10|10|20|10|10");
  assert_column (game, "flies", "|||No||||No");
  piena_instance_table_set_map (game->table, game->files[0], NULL);
  piena_instance_table_update (game->table);
  assert_column (game, "class", "monster|monster|Monster|boss");
}

static void
test_only_differences_are_stored (Game *game, gconstpointer unused)
{
  type (game, 1, "hp", "10");
  type (game, 1, "best.count", "3");
  g_assert_cmpint (piena_instance_get_own (row (game, 1), column (game, "hp"))->integer, ==, 10);
  g_assert_cmpuint (piena_properties_find (row (game, 1)->object->properties, "best")->members->len, ==, 1);
  type (game, 1, "hp", "20.0");
  type (game, 1, "best.count", "");
  g_assert_null (row (game, 1)->object->properties);
  piena_history_undo (game->histories[0]);
  refresh (game);
  assert_column (game, "best.count", "0|3|0|0|0|0|0|0");
}

/* What is typed, and how it is spelled afterwards. */
static const char *const spellings[][3] = {
  { "hp", " -1,200 ", "-1200" },
  { "speed", "0,125", "0.125" },
  { "speed", "1.234", "1.234" },
  { "loot", "POTION", "potion" },
  { "kind", "giant RAT", "rat" },
  { "name", "-King, \"I\"", "-King, \"I\"" },
  { "field.name", "=1+1\n'two' ", "=1+1\n'two' " },
  { "best.item", "'@home", "'@home" },
  { "flies", "Yes", "true" },
  { "tint", "FF880080", "#ff880080" },
  { "script", "scripts\\a b.lua", "scripts/a b.lua" },
  { "likes", "Potion; gold", "gold,potion" },
  { "guards", "right", "right" },
  { "home", "caves/b.piena (-3,4)", "caves/b.piena (-3, 4)" },
  { "pet", "a.piena#2", "#2" },
  { "pet", "start", "#5" },
  { "waves", "-100,200", "-100; 200" },
  { "drops", "\"item=a; count=2\"; \"\"\"item=b;c\"\"\"", "\"item=a; count=2\"; \"\"\"item=b;c\"\"\"" },
};

static void
type_spellings (Game *game)
{
  for (guint i = 0; i < G_N_ELEMENTS (spellings); i++)
    {
      type (game, 3, spellings[i][0], spellings[i][1]);

      g_autofree char *text =
          piena_instance_dup_text (row (game, 3), column (game, spellings[i][0]), PIENA_DECIMAL_POINT);
      g_assert_cmpstr (text, ==, spellings[i][2]);
    }
}

static void
test_every_type_comes_back_from_a_file (Game *game, gconstpointer unused)
{
  for (const char *separator = ",;"; *separator; separator++)
    {
      type_spellings (game);

      g_autoptr (PienaObject) typed = piena_object_ref (row (game, 3)->object);
      g_autofree char *text = export(game, *separator);
      g_autoptr (PienaTableImport) same = import (game, text);
      g_assert_cmpuint (same->edits->len + same->errors->len + same->warnings->len, ==, 0);
      assert_contains (text, "\"'=1+1\n");
      assert_contains (text, *separator == ',' ? ",-1200,1.234," : ";-1200;\"1,234\";");

      piena_history_go_to (game->histories[0], 0);
      refresh (game);

      g_autoptr (PienaTableImport) again = import (game, text);
      g_assert_cmpuint (again->errors->len, ==, 0);
      g_assert_cmpuint (again->n_objects, ==, 1);
      apply (game, again->edits);
      g_assert_true (piena_object_equal (typed, row (game, 3)->object));
      g_assert_cmpuint (piena_history_count (game->histories[0]), ==, 1);
      g_assert_cmpuint (piena_history_count (game->histories[1]), ==, 0);
    }
}

static void
test_import_leaves_absent_columns_alone (Game *game, gconstpointer unused)
{
  type (game, 4, "loot", "potion");

  g_autoptr (PienaTableImport) result = import (game, "Balance\n\nID;MAP;Speed;HP;Notes;cell\n1;Caves\\b."
                                                      "piena;1,5;1.200;hi;(7, 7)\n\n2;a.piena;;20;;(7, 7)\n");
  g_assert_cmpuint (result->errors->len, ==, 0);
  g_assert_cmpuint (result->warnings->len, ==, 2);
  assert_contains (result->warnings->pdata[0], "Line 3, column “Notes”");
  g_assert_cmpuint (result->edits->len, ==, 2);
  g_assert_cmpstr (g_array_index (result->edits, PienaCellEdit, 1).before, ==, "10");
  apply (game, result->edits);
  assert_column (game, "hp", "10|20|10|10|1200|20|10|10");
  assert_column (game, "speed", "0|0|0|0|1.5|0|0|0");
  assert_column (game, "loot", "gold|gold|gold|gold|potion|gold|gold|gold");
}

static void
test_import_names_line_and_column (Game *game, gconstpointer unused)
{
  static const char *const cases[][2] = {
    { "name,hp\nrat,1", "Line 1: There is no column “id”" },
    { "id,hp,HP\n", "Line 1, column “HP”: The file has this column twice" },
    { "id,hp\n\n5,1", "Line 3, column “id”: The table has no object with the id “5”" },
    { "id,hp\n,1", "Line 2, column “id”: The id is empty" },
    { "id,hp\n1,1", "Several maps have an object with the id 1" },
    { "id,map\n1,c.piena", "in the map “c.piena”" },
    { "id,map\n1,a.piena\n1,a.piena", "Line 3, column “id”: This object is on line 2 already" },
    { "id,map,HP\n1,a.piena,many", "Line 2, column “HP”: “many” is not a number" },
    { "id,map,hp\n1,a.piena,1.5", "is not a whole number" },
    { "id,map,hp\n1,a.piena,9999", "5000" },
    { "id,map,speed\n1,a.piena,\"1,234\"", "may have decimals or thousands" },
    { "id,map,loot\n1,a.piena,potoin", "potion" },
    { "id,map,kind\n1,a.piena,dragon", "dragon" },
    { "id,map,flies\n1,a.piena,yes", "The class “monster” has no field “flies”" },
    { "id,map,pet\n4,a.piena,#77", "The map has no object “#77”" },
    { "id,map,name\n4,a.piena,\xc0\xc7", "bytes that are not UTF-8" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (PienaTableImport) result = import (game, cases[i][0]);

      g_assert_cmpuint (result->errors->len, ==, 1);
      assert_contains (result->errors->pdata[0], cases[i][1]);
    }
}

static void
test_locked_layers_are_not_changed (Game *game, gconstpointer unused)
{
  piena_layer_get_info (piena_map_get_layer (piena_history_get_map (game->histories[0]), 2))->locked = TRUE;
  refresh (game);

  g_autoptr (PienaTableImport) result = import (game, "id,map,hp\n1,a.piena,10\n2,a.piena,10\n");
  g_assert_cmpuint (result->errors->len, ==, 1);
  assert_contains (result->errors->pdata[0], "Line 3, column “hp”: The layer “Things” is locked");
}

static void
test_bad_values_are_known (Game *game, gconstpointer unused)
{
  g_autoptr (GArray) edits = piena_cell_edits_new ();
  g_autoptr (PienaProperty) dragon = piena_property_new_string ("kind", "dragon"),
                            many = new_int ("hp", 9999);

  piena_cell_edits_add_value (edits, row (game, 0), column (game, "kind"), dragon, NULL);
  piena_cell_edits_add_value (edits, row (game, 0), column (game, "hp"), many, NULL);
  apply (game, edits);
  type (game, 1, "kind", "rat");
  g_assert_true (piena_instance_is_bad (row (game, 0), column (game, "kind")));
  g_assert_true (piena_instance_is_bad (row (game, 0), column (game, "hp")));
  g_assert_false (piena_instance_is_bad (row (game, 1), column (game, "kind")));
  g_assert_false (piena_instance_is_bad (row (game, 1), column (game, "flies")));

  /* They do not keep the table's own export from being imported. */
  g_autofree char *text = export(game, ',');
  g_autoptr (PienaTableImport) result = import (game, text);
  g_assert_cmpuint (result->errors->len, ==, 0);
}

static void
count_change (guint *count)
{
  ++*count;
}

static void
test_rows_sort_and_filter (Game *game, gconstpointer unused)
{
  static const char *const filters[][2] = {
    { "RAT", "2|1|3" },   { "name:rat hp>10", "2" }, { "hp<=10 class!=boss", "1|3" },
    { "hp=9", "3" },      { "kind=rat", "3" },       { "\"giant rat\"", "3" },
    { "hp>", "2|1|4|3" }, { "dragon", "" },
  };
  guint n_changes = 0;

  type (game, 2, "hp", "9");
  type (game, 2, "kind", "rat");
  g_signal_connect_swapped (game->table, "items-changed", G_CALLBACK (count_change), &n_changes);
  type (game, 2, "speed", "2");
  g_assert_cmpuint (n_changes, ==, 0);
  piena_instance_table_set_map (game->table, game->files[1], NULL);
  piena_instance_table_set_order (game->table, column (game, "name"), FALSE);
  piena_instance_table_update (game->table);
  assert_column (game, "name", "|King|rat 9|rat 10");
  piena_instance_table_set_order (game->table, column (game, "hp"), TRUE);
  for (guint i = 0; i < G_N_ELEMENTS (filters); i++)
    {
      piena_instance_table_set_filter (game->table, filters[i][0]);
      piena_instance_table_update (game->table);
      assert_column (game, "id", filters[i][1]);
    }
}

static gboolean
paste (Game *game, const char *text, guint first, guint count)
{
  g_autoptr (GArray) edits = piena_cell_edits_new ();
  g_autoptr (GPtrArray) selected = g_ptr_array_new ();

  for (guint i = first; i < first + count; i++)
    g_ptr_array_add (selected, row (game, i));
  if (!piena_cell_edits_add_pasted (edits, text, selected, piena_instance_table_get_rows (game->table),
                                    game->columns, column (game, "hp")->position, PIENA_DECIMAL_LIKELY_POINT,
                                    NULL))
    return FALSE;
  apply (game, edits);
  return TRUE;
}

static void
test_cells_are_pasted (Game *game, gconstpointer unused)
{
  g_assert_true (paste (game, "7", 0, 4));
  g_assert_true (paste (game, "1\t0,5\r\n\t\r\n3\t1,250\r\n", 2, 1));
  g_assert_false (paste (game, "1\n2\n", 7, 1));
  g_assert_false (paste (game, "1\nx\n", 0, 1));
  assert_column (game, "hp", "7|7|1|10|3|20|10|10");
  assert_column (game, "speed", "0|0|0.5|0|1.25|0|0|0");
}

int
main (int argc, char **argv)
{
  fixture_init (&argc, &argv);
  g_test_add ("/tables/rows-inherit-from-element-and-class", Game, NULL, set_up,
              test_rows_inherit_from_element_and_class, tear_down);
  g_test_add ("/tables/only-differences-are-stored", Game, NULL, set_up, test_only_differences_are_stored,
              tear_down);
  g_test_add ("/tables/every-type-comes-back-from-a-file", Game, NULL, set_up,
              test_every_type_comes_back_from_a_file, tear_down);
  g_test_add ("/tables/import-leaves-absent-columns-alone", Game, NULL, set_up,
              test_import_leaves_absent_columns_alone, tear_down);
  g_test_add ("/tables/import-names-line-and-column", Game, NULL, set_up, test_import_names_line_and_column,
              tear_down);
  g_test_add ("/tables/locked-layers-are-not-changed", Game, NULL, set_up, test_locked_layers_are_not_changed,
              tear_down);
  g_test_add ("/tables/rows-sort-and-filter", Game, NULL, set_up, test_rows_sort_and_filter, tear_down);
  g_test_add ("/tables/cells-are-pasted", Game, NULL, set_up, test_cells_are_pasted, tear_down);
  g_test_add ("/tables/bad-values-are-known", Game, NULL, set_up, test_bad_values_are_known, tear_down);
  return g_test_run ();
}

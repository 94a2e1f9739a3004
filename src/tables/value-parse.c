#include "formats/csv/records.h"
#include "model/lookup-rows.h"
#include "tables/value-text.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

/* Sets the sentence, which has the text in it, and gives FALSE. */
#define FAIL(...) (g_set_error (error, PIENA_FORMAT_ERROR, PIENA_FORMAT_ERROR_BROKEN, __VA_ARGS__), FALSE)

static void
set_text (PienaProperty *value, const char *text)
{
  g_free (value->text);
  value->text = g_strdup (text);
}

static gboolean
parse_number (PienaProperty *value, const char *text, PienaDecimalMark mark, GError **error)
{
  gboolean is_ambiguous;
  g_autofree char *plain = piena_number_dup_plain (text, mark, &is_ambiguous);

  /* A whole number has no decimals, so the mark in it groups its digits. */
  if (is_ambiguous && value->type == PIENA_PROPERTY_INT)
    return parse_number (
        value, text, mark == PIENA_DECIMAL_LIKELY_POINT ? PIENA_DECIMAL_POINT : PIENA_DECIMAL_COMMA, error);
  if (is_ambiguous)
    return FAIL (
        _ ("“%s” may have decimals or thousands. Add a 0 to decimals, or write thousands without a mark."),
        text);

  double number = plain ? g_ascii_strtod (plain, NULL) : NAN;
  if (!isfinite (number))
    return FAIL (_ ("“%s” is not a number."), text);
  if (value->type == PIENA_PROPERTY_FLOAT)
    value->number = number;
  else if (!g_ascii_string_to_signed (plain, 10, G_MININT64, G_MAXINT64, &value->integer, NULL))
    {
      if (number != floor (number))
        return FAIL (_ ("“%s” is not a whole number."), text);
      if (fabs (number) > 0x1p53)
        return FAIL (_ ("“%s” is too large."), text);
      value->integer = (gint64) number;
    }
  return TRUE;
}

/* Spreadsheets write true and false in their own language. */
static gboolean
parse_bool (PienaProperty *value, const char *text, GError **error)
{
  const char *const words[] = { "false", "true", "no",   "yes", "n",  "y",      "0",       "1", "falsch",
                                "wahr",  "faux", "vrai", "否",  "是", _ ("No"), _ ("Yes"), NULL };
  int found = piena_columns_find (words, text);

  value->integer = found % 2;
  return found >= 0 || FAIL (_ ("“%s” is neither true nor false."), text);
}

static gboolean
parse_colour (PienaProperty *value, const char *text, GError **error)
{
  const char *digits = text + (*text == '#');
  size_t length = strspn (digits, "0123456789abcdefABCDEF");
  guint64 bits = g_ascii_strtoull (digits, NULL, 16);

  value->integer = (gint64) (length == 6 ? 0xff000000 | bits : (bits & 0xff) << 24 | bits >> 8);
  return (!digits[length] && (length == 6 || length == 8))
         || FAIL (_ ("“%s” is not a colour such as #ff8800."), text);
}

/* A word that the enum lacks is kept where a property can hold it, so that the field's check names it. */
static gboolean
parse_enum (PienaProperty *value, const PienaClassField *field, const char *text,
            const PienaValueContext *context, GError **error)
{
  const PienaEnum *type = piena_definitions_find_enum (context->definitions, field->of);
  gboolean is_flags = field->type == PIENA_VALUE_FLAGS;
  g_auto (GStrv) words = g_strsplit_set (text, is_flags ? ",;|" : "", -1);
  guint count = type ? g_strv_length (type->values) : 0;
  g_autofree gboolean *chosen = g_new0 (gboolean, count + 1);
  g_autoptr (GString) names = g_string_new (NULL);

  for (char **word = words; *word; word++)
    {
      int found = type ? piena_columns_find ((const char *const *) type->values, *word) : -1;

      if (found >= 0)
        chosen[found] = TRUE;
      else if (*g_strstrip (*word) && value->type == PIENA_PROPERTY_INT)
        return FAIL (_ ("“%s” is not a value of “%s”."), *word, field->of);
      else if (**word)
        g_string_append_printf (names, "%s%s", names->len ? "," : "", *word);
    }
  for (guint i = 0; i < count; i++)
    if (chosen[i] && value->type == PIENA_PROPERTY_INT)
      value->integer |= !is_flags ? i : i < 63 ? (gint64) 1 << i : 0;
    else if (chosen[i])
      g_string_append_printf (names, "%s%s", names->len ? "," : "", type->values[i]);
  if (value->type == PIENA_PROPERTY_STRING)
    set_text (value, names->str);
  return TRUE;
}

static gboolean
parse_row (PienaProperty *value, const PienaClassField *field, const char *text,
           const PienaValueContext *context, GError **error)
{
  const PienaLookupTable *table = piena_definitions_find_table (context->definitions, field->of);
  const char *id = NULL;

  set_text (value, text);
  if (!table || !table->rows || piena_lookup_table_find_row (table, text) >= 0)
    return TRUE;
  for (guint i = 0; i < table->rows->len; i++)
    if (g_ascii_strcasecmp (piena_lookup_table_get_label (table, i), text) == 0
        || g_ascii_strcasecmp (piena_lookup_table_get_id (table, i), text) == 0)
      {
        if (id)
          return FAIL (_ ("Several rows of “%s” are called “%s”. Write the id of one."), table->name, text);
        id = piena_lookup_table_get_id (table, i);
      }
  set_text (value, id ?: text);
  return TRUE;
}

/* Makes @value name the map whose path is the first @length bytes of @text, unless that is its own. */
static void
set_map (PienaProperty *value, const char *text, size_t length, const PienaValueContext *context)
{
  g_autofree char *path = g_strstrip (g_strndup (text, length));

  value->file = *path ? piena_io_resolve (&(PienaIo){ .file = context->base }, path) : NULL;
  if (value->file && context->map_file && g_file_equal (value->file, context->map_file))
    g_clear_object (&value->file);
}

static gboolean
parse_cell (PienaProperty *value, const char *text, const PienaValueContext *context, GError **error)
{
  const char *bracket = strrchr (text, '(');
  g_autofree char *pair = g_strdelimit (g_strdup (bracket ?: text), "()", ' ');
  g_auto (GStrv) parts = g_strsplit_set (pair, ",;", 3);
  gint64 pie, na;

  if (g_strv_length (parts) != 2
      || !g_ascii_string_to_signed (g_strstrip (parts[0]), 10, -PIENA_MAX_COORDINATE, PIENA_MAX_COORDINATE,
                                    &pie, NULL)
      || !g_ascii_string_to_signed (g_strstrip (parts[1]), 10, -PIENA_MAX_COORDINATE, PIENA_MAX_COORDINATE,
                                    &na, NULL))
    return FAIL (_ ("“%s” is not a cell such as (3, 4)."), text);
  value->type = PIENA_PROPERTY_CELL;
  value->cell = PIENA_CELL ((int) pie, (int) na);
  value->integer = 1;
  set_map (value, text, bracket ? bracket - text : 0, context);
  return TRUE;
}

static guint
count_named (PienaMap *map, const char *name, gint64 *id)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (map);
  guint count = 0;

  for (guint i = 0; i < layers->len; i++)
    {
      const GPtrArray *objects = piena_layer_get_objects (layers->pdata[i]);

      for (guint j = 0; j < objects->len; j++)
        if (g_strcmp0 (((PienaObject *) objects->pdata[j])->name, name) == 0 && count++ == 0)
          *id = ((PienaObject *) objects->pdata[j])->id;
    }
  return count;
}

static gboolean
is_built_in (const PienaClassField *field)
{
  const GPtrArray *classes = piena_definitions_get_built_in ()->classes;

  for (guint i = 0; i < classes->len; i++)
    if (g_ptr_array_find (((PienaClass *) classes->pdata[i])->fields, field, NULL))
      return TRUE;
  return FALSE;
}

static gboolean
parse_object (PienaProperty *value, const PienaClassField *field, const char *text,
              const PienaValueContext *context, GError **error)
{
  const char *sign = strrchr (text, '#');

  if (g_ascii_string_to_signed (sign ? sign + 1 : text, 10, 1, PIENA_MAX_ID, &value->integer, NULL))
    {
      set_map (value, text, sign ? sign - text : 0, context);
      return value->file || !context->map || is_built_in (field)
             || piena_map_get_object (context->map, (guint) value->integer)
             || FAIL (_ ("The map has no object “%s”."), text);
    }

  /* A teleport's target and an NPC's route may be kept as a name, and a target as a cell. */
  if (is_built_in (field))
    {
      if (g_str_equal (field->name, PIENA_KEY_TARGET) && parse_cell (value, text, context, NULL))
        return TRUE;
      value->type = PIENA_PROPERTY_STRING;
      set_text (value, text);
      return TRUE;
    }

  guint count = context->map ? count_named (context->map, text, &value->integer) : 0;
  if (count > 1)
    return FAIL (_ ("Several objects are called “%s”. Write the id of one, such as #%u."), text,
                 (guint) value->integer);
  return count == 1 || FAIL (_ ("The map has no object “%s”."), text);
}

static GStrv
split (const char *text, char separator, GError **error)
{
  g_autoptr (GArray) records = piena_csv_records_new ();
  g_autoptr (GStrvBuilder) items = g_strv_builder_new ();

  if (!piena_csv_split (text, 1, separator, G_MAXUINT, records, &(PienaIo){ 0 }, error))
    return NULL;
  for (guint i = 0; i < records->len; i++)
    g_strv_builder_addv (items, (const char **) g_array_index (records, PienaCsvRecord, i).cells);
  return g_strv_builder_end (items);
}

static gboolean
parse_members (PienaProperty *value, const PienaClassField *field, const char *text,
               const PienaValueContext *context, GError **error)
{
  g_autoptr (GPtrArray) fields = piena_definitions_list_fields (context->definitions, field->of);
  g_autofree const char **names = g_new0 (const char *, fields->len + 1);
  g_auto (GStrv) items = split (text, ';', error);

  for (guint i = 0; i < fields->len; i++)
    names[i] = ((PienaClassField *) fields->pdata[i])->name;
  for (char **item = items; item && *item; item++)
    {
      g_auto (GStrv) parts = g_strsplit (*item, "=", 2);
      int found = g_strv_length (parts) == 2 ? piena_columns_find (names, parts[0]) : -1;

      if (found < 0)
        return FAIL (_ ("“%s” is not a field of “%s” with its value, such as count=2."), *item,
                     field->of ?: "");

      PienaProperty *member = piena_value_parse (fields->pdata[found], parts[1], context, error);
      if (!member)
        return FALSE;
      piena_properties_set (&value->members, member->name, member);
    }
  return items != NULL;
}

static PienaProperty *
parse_item (const PienaClassField *field, const char *name, const char *spaced,
            const PienaValueContext *context, GError **error)
{
  g_autoptr (PienaProperty) value =
      piena_property_new (name, piena_class_field_get_item_type (field, context->definitions));
  g_autofree char *text = g_strstrip (g_strdup (spaced));
  gboolean is_good = TRUE;

  if (field->type == PIENA_VALUE_TEXT)
    set_text (value, spaced);
  else if (field->type == PIENA_VALUE_INT || field->type == PIENA_VALUE_FLOAT)
    is_good = parse_number (value, text, context->mark, error);
  else if (field->type == PIENA_VALUE_BOOL)
    is_good = parse_bool (value, text, error);
  else if (!*text)
    return g_steal_pointer (&value);
  else if (field->type == PIENA_VALUE_COLOR)
    is_good = parse_colour (value, text, error);
  else if (field->type == PIENA_VALUE_FILE)
    value->file = piena_io_resolve (&(PienaIo){ .file = context->base }, text);
  else if (field->type == PIENA_VALUE_ENUM || field->type == PIENA_VALUE_FLAGS)
    is_good = parse_enum (value, field, text, context, error);
  else if (field->type == PIENA_VALUE_ROW)
    is_good = parse_row (value, field, text, context, error);
  else if (field->type == PIENA_VALUE_CELL)
    is_good = parse_cell (value, text, context, error);
  else if (field->type == PIENA_VALUE_OBJECT)
    is_good = parse_object (value, field, text, context, error);
  else
    is_good = parse_members (value, field, text, context, error);
  return is_good ? g_steal_pointer (&value) : NULL;
}

PienaProperty *
piena_value_parse (const PienaClassField *field, const char *text, const PienaValueContext *context,
                   GError **error)
{
  if (!field->is_list)
    return parse_item (field, field->name, text, context, error);

  /* Commas may part what has none of its own. */
  gboolean takes_commas = field->type == PIENA_VALUE_INT || field->type == PIENA_VALUE_BOOL
                          || field->type == PIENA_VALUE_ENUM || field->type == PIENA_VALUE_ROW
                          || field->type == PIENA_VALUE_OBJECT;
  g_auto (GStrv) items = split (text, takes_commas && !strchr (text, ';') ? ',' : ';', error);
  g_autoptr (PienaProperty) list = piena_property_new (field->name, PIENA_PROPERTY_LIST);

  for (char **item = items; item && *item; item++)
    {
      PienaProperty *value = parse_item (field, "", *item, context, error);

      if (!value)
        return NULL;
      list->members = list->members ?: piena_properties_new ();
      g_ptr_array_add (list->members, value);
    }
  return items ? g_steal_pointer (&list) : NULL;
}

#include "model/values.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define MAX_SUGGESTED_ROWS                                                                                   \
  5000 /* in a longer table, looking for a near id for each bad value takes too long */

typedef struct
{
  const PienaDefinitions *definitions;
  PienaValueFunc func;
  gpointer data;
} Visit;

static void visit_members (const Visit *visit, const char *class_name, const PienaProperties *members,
                           const char *path);

static void
visit_value (const Visit *visit, const PienaClassField *field, const PienaProperty *value, const char *path)
{
  visit->func (field, value, path, visit->data);
  if (!value)
    return;
  if (!field->is_list && field->type == PIENA_VALUE_CLASS && value->type == PIENA_PROPERTY_CLASS)
    visit_members (visit, field->of, value->members, path);
  if (!field->is_list || value->type != PIENA_PROPERTY_LIST
      || (field->has_mixed_items && field->type == PIENA_VALUE_TEXT))
    return;

  PienaClassField item = *field;
  item.is_list = item.is_required = FALSE;
  for (guint i = 0; i < piena_properties_count (value->members); i++)
    {
      g_autofree char *inner = g_strdup_printf ("%s[%u]", path, i + 1);

      visit_value (visit, &item, value->members->pdata[i], inner);
    }
}

static void
visit_members (const Visit *visit, const char *class_name, const PienaProperties *members, const char *path)
{
  g_autoptr (GPtrArray) fields = piena_definitions_list_fields (visit->definitions, class_name);

  for (guint i = 0; i < fields->len; i++)
    {
      const PienaClassField *field = fields->pdata[i];
      const PienaProperty *value = piena_properties_find (members, field->name);

      if (!value && !field->is_required)
        continue;

      g_autofree char *inner = path ? g_strconcat (path, ".", field->name, NULL) : NULL;
      visit_value (visit, field, value, inner ?: field->name);
    }
  for (guint i = 0; i < piena_properties_count (members); i++)
    {
      const PienaProperty *value = members->pdata[i];
      PienaClassField field;

      if (!piena_property_get_own_field (value, visit->definitions, &field)
          || piena_definitions_find_field (visit->definitions, class_name, value->name))
        continue;

      g_autofree char *inner = path ? g_strconcat (path, ".", value->name, NULL) : NULL;
      visit_value (visit, &field, value, inner ?: value->name);
    }
}

void
piena_definitions_visit_values (const PienaDefinitions *definitions, const char *class_name,
                                const PienaProperties *properties, PienaValueFunc func, gpointer data)
{
  visit_members (&(Visit){ definitions, func, data }, class_name, properties, NULL);
}

void
piena_class_field_visit_value (const PienaClassField *field, const PienaDefinitions *definitions,
                               const PienaProperty *value, PienaValueFunc func, gpointer data)
{
  visit_value (&(Visit){ definitions, func, data }, field, value, field->name);
}

gboolean
piena_property_is_empty (const PienaProperty *value)
{
  switch (value->type)
    {
    case PIENA_PROPERTY_STRING:
      return !*value->text;
    case PIENA_PROPERTY_COLOR:
      return value->integer < 0;
    case PIENA_PROPERTY_FILE:
      return !value->file;
    case PIENA_PROPERTY_OBJECT:
    case PIENA_PROPERTY_CELL:
      return !value->integer;
    case PIENA_PROPERTY_LIST:
      return piena_properties_count (value->members) == 0;
    default:
      return FALSE;
    }
}

static char *
describe_wrong_type (const PienaClassField *field, PienaPropertyType wanted)
{
  static const char *const sentences[] = {
    [PIENA_PROPERTY_STRING] = N_ ("This must be text."),
    [PIENA_PROPERTY_INT] = N_ ("This must be a whole number."),
    [PIENA_PROPERTY_FLOAT] = N_ ("This must be a number."),
    [PIENA_PROPERTY_BOOL] = N_ ("This must be yes or no."),
    [PIENA_PROPERTY_COLOR] = N_ ("This must be a color."),
    [PIENA_PROPERTY_FILE] = N_ ("This must be a file."),
    [PIENA_PROPERTY_OBJECT] = N_ ("This must be an object."),
    [PIENA_PROPERTY_LIST] = N_ ("This must be a list."),
    [PIENA_PROPERTY_CELL] = N_ ("This must be a cell."),
  };

  if (wanted == PIENA_PROPERTY_CLASS)
    return g_strdup_printf (_ ("This must hold the fields of the class “%s”."), field->of ?: "");
  if (wanted == PIENA_PROPERTY_STRING && field->type == PIENA_VALUE_ROW)
    return g_strdup_printf (_ ("This must be the id of a row of the table “%s”, as text."), field->of ?: "");
  if (wanted == PIENA_PROPERTY_STRING && field->type != PIENA_VALUE_TEXT)
    return g_strdup_printf (_ ("This must be a value of the enum “%s”."), field->of ?: "");
  return g_strdup (_ (sentences[wanted]));
}

static char *
check_range (const PienaClassField *field, double number)
{
  if (number >= field->min && number <= field->max)
    return NULL;
  if (isfinite (field->min) && isfinite (field->max))
    return g_strdup_printf (_ ("%.15g is outside the range from %.15g to %.15g."), number, field->min,
                            field->max);
  return isfinite (field->min)
             ? g_strdup_printf (_ ("%.15g is less than the minimum, %.15g."), number, field->min)
             : g_strdup_printf (_ ("%.15g is more than the maximum, %.15g."), number, field->max);
}

/* Play reads the words of its own enums in any letter case. */
static char *
check_word (const PienaEnum *type, const char *word)
{
  gboolean is_built_in = type == piena_definitions_find_enum (NULL, type->name);

  for (char **value = type->values; *value; value++)
    if ((is_built_in ? g_ascii_strcasecmp (*value, word) : strcmp (*value, word)) == 0)
      return NULL;
  if (!*word)
    return type->values[0] ? g_strdup_printf (_ ("This must be a value of the enum “%s”."), type->name)
                           : NULL;
  return piena_add_suggestion (g_strdup_printf (_ ("“%s” is not in the enum “%s”."), word, type->name),
                               piena_find_nearest_word (word, (const char *const *) type->values));
}

static char *
check_enum (const PienaClassField *field, const PienaEnum *type, const PienaProperty *value)
{
  if (type->stores_numbers)
    {
      gint64 count = g_strv_length (type->values);
      gint64 last = field->type == PIENA_VALUE_ENUM ? MAX (count - 1, 0)
                    : count < 63                    ? ((gint64) 1 << count) - 1
                                                    : G_MAXINT64;
      /* Tiled holds its flags in 32 bits with a sign. */
      gint64 number =
          field->type == PIENA_VALUE_FLAGS && count == 32 ? (guint32) value->integer : value->integer;

      return number >= 0 && number <= last
                 ? NULL
                 : g_strdup_printf (_ ("The number %lld stands for nothing in the enum “%s”."),
                                    (long long) number, type->name);
    }
  if (field->type == PIENA_VALUE_ENUM)
    return check_word (type, value->text);

  g_auto (GStrv) words = g_strsplit (value->text, ",", -1);
  char *fault = NULL;
  for (char **word = words; *word && !fault; word++)
    fault = **word ? check_word (type, *word) : NULL;
  return fault;
}

/* A designer may have typed the row's label for its id. */
static const char *
suggest_row (const PienaLookupTable *table, const char *text)
{
  int id = piena_lookup_table_get_id_column (table), label = piena_lookup_table_get_label_column (table);

  if (table->rows->len > MAX_SUGGESTED_ROWS)
    return NULL;

  g_autofree const char **ids = g_new0 (const char *, table->rows->len + 1);
  for (guint i = 0; i < table->rows->len; i++)
    {
      const char *const *row = table->rows->pdata[i];

      if (label >= 0 && g_ascii_strcasecmp (row[label], text) == 0)
        return row[id];
      ids[i] = row[id];
    }
  return g_ascii_isdigit (*text) ? NULL : piena_find_nearest_word (text, ids);
}

static char *
check_row (const PienaLookupTable *table, const char *id)
{
  if (table->fault && !table->rows)
    return g_strdup_printf (_ ("The table “%s” cannot be read: %s"), table->name, table->fault);
  if (!table->rows || piena_lookup_table_find_row (table, id) >= 0)
    return NULL;
  return piena_add_suggestion (
      g_strdup_printf (_ ("The table “%s” has no row with the id “%s”."), table->name, id),
      piena_lookup_table_get_id_column (table) < 0 ? NULL : suggest_row (table, id));
}

char *
piena_class_field_check_visited (const PienaClassField *field, const PienaDefinitions *definitions,
                                 const PienaProperty *value)
{
  if (field->is_required && (!value || piena_property_is_empty (value)))
    return g_strdup (_ ("A value is required."));
  if (!value)
    return NULL;
  if (field->is_list)
    return value->type == PIENA_PROPERTY_LIST ? NULL : describe_wrong_type (field, PIENA_PROPERTY_LIST);

  PienaPropertyType wanted = piena_class_field_get_item_type (field, definitions);
  if (field->type == PIENA_VALUE_INT || field->type == PIENA_VALUE_FLOAT)
    {
      if (value->type == PIENA_PROPERTY_INT)
        return check_range (field, (double) value->integer);
      if (value->type == PIENA_PROPERTY_FLOAT
          && (field->type == PIENA_VALUE_FLOAT || value->number == floor (value->number)))
        return check_range (field, value->number);
    }
  if (value->type != wanted)
    return describe_wrong_type (field, wanted);

  /* A type that is not defined is a fault of the class, and not of each value. */
  const PienaEnum *type = piena_class_field_find_enum (field, definitions);
  const PienaLookupTable *table =
      field->type == PIENA_VALUE_ROW ? piena_definitions_find_table (definitions, field->of) : NULL;
  return type                    ? check_enum (field, type, value)
         : table && *value->text ? check_row (table, value->text)
                                 : NULL;
}

typedef struct
{
  const PienaDefinitions *definitions;
  const PienaProperty *top;
  char *fault;
} FirstFault;

static void
keep_first_fault (const PienaClassField *field, const PienaProperty *value, const char *path, gpointer data)
{
  FirstFault *first = data;
  g_autofree char *fault =
      first->fault ? NULL : piena_class_field_check_visited (field, first->definitions, value);

  if (fault)
    first->fault = value == first->top ? g_steal_pointer (&fault)
                                       : g_strdup_printf (C_ ("problem", "%s: %s"), path, fault);
}

char *
piena_class_field_check_value (const PienaClassField *field, const PienaDefinitions *definitions,
                               const PienaProperty *value)
{
  g_autoptr (PienaProperty) complete = value ? piena_class_field_complete (field, definitions, value) : NULL;
  FirstFault first = { definitions, complete, NULL };

  piena_class_field_visit_value (field, definitions, complete, keep_first_fault, &first);
  return first.fault;
}

gboolean
piena_property_same_value (const PienaProperty *a, const PienaProperty *b)
{
  if (a->type != b->type || g_strcmp0 (a->text, b->text) != 0 || a->integer != b->integer
      || a->number != b->number || !piena_cell_equal (a->cell, b->cell)
      || (a->file && b->file ? !g_file_equal (a->file, b->file) : a->file != b->file)
      || piena_properties_count (a->members) != piena_properties_count (b->members))
    return FALSE;
  for (guint i = 0; i < piena_properties_count (a->members); i++)
    {
      const PienaProperty *member = a->members->pdata[i];
      const PienaProperty *twin = a->type == PIENA_PROPERTY_LIST
                                      ? b->members->pdata[i]
                                      : piena_properties_find (b->members, member->name);

      if (!twin || !piena_property_same_value (member, twin))
        return FALSE;
    }
  return TRUE;
}

const char *
piena_class_field_get_type_name (const PienaClassField *field, const PienaDefinitions *definitions)
{
  gconstpointer named;

  if (field->type == PIENA_VALUE_ENUM || field->type == PIENA_VALUE_FLAGS)
    named = piena_definitions_find_enum (definitions, field->of);
  else if (field->type == PIENA_VALUE_ROW)
    named = piena_definitions_find_table (definitions, field->of);
  else if (field->type == PIENA_VALUE_OBJECT || field->type == PIENA_VALUE_CLASS)
    named = piena_definitions_find_class (definitions, field->of);
  else
    return NULL;
  return named ? *(const char *const *) named : field->of;
}

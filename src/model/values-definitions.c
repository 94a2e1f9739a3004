/* Finds the faults of definitions themselves. */
#include "model/values.h"

#include <glib/gi18n-lib.h>

static const char *
get_name (gconstpointer named)
{
  return *(const char *const *) named;
}

/* Whether an item that is not @item has its name and comes before it. */
static gboolean
is_repeated (const GPtrArray *items, gconstpointer item)
{
  for (guint i = 0; i < items->len && items->pdata[i] != item; i++)
    if (g_str_equal (get_name (items->pdata[i]), get_name (item)))
      return TRUE;
  return FALSE;
}

static char *
check_type (const PienaDefinitions *definitions, const PienaClassField *field)
{
  const PienaDefinitions *built_in = piena_definitions_get_built_in ();
  const char *of = field->of ?: "";

  switch (field->type)
    {
    case PIENA_VALUE_ENUM:
    case PIENA_VALUE_FLAGS:
      if (piena_definitions_find_enum (definitions, of))
        return NULL;
      return piena_add_suggestion (g_strdup_printf (_ ("There is no enum called “%s”."), of),
                                   piena_find_nearest_name (of, definitions->enums)
                                       ?: piena_find_nearest_name (of, built_in->enums));
    case PIENA_VALUE_ROW:
      if (piena_definitions_find_table (definitions, of))
        return NULL;
      return piena_add_suggestion (g_strdup_printf (_ ("There is no table called “%s”."), of),
                                   piena_find_nearest_name (of, definitions->tables));
    case PIENA_VALUE_OBJECT:
    case PIENA_VALUE_CLASS:
      if ((field->type == PIENA_VALUE_OBJECT && !*of) || piena_definitions_find_class (definitions, of))
        return NULL;
      return piena_add_suggestion (g_strdup_printf (_ ("There is no class called “%s”."), of),
                                   piena_definitions_find_nearest_class (definitions, of));
    default:
      return NULL;
    }
}

static char *
check_flags (const PienaDefinitions *definitions, const PienaClassField *field)
{
  const PienaEnum *type =
      field->type == PIENA_VALUE_FLAGS ? piena_class_field_find_enum (field, definitions) : NULL;

  for (guint i = 0; type && !type->stores_numbers && type->values[i]; i++)
    if (strchr (type->values[i], ','))
      return g_strdup_printf (_ ("“%s” cannot be a flag, since commas separate flags."), type->values[i]);
  return NULL;
}

/* Whether every value of the class @name holds one of @class. A list may be empty, so it does not count. */
static gboolean
always_holds (const PienaDefinitions *definitions, const char *name, const PienaClass *class,
              GHashTable *seen)
{
  const PienaClass *found = piena_definitions_find_class (definitions, name);

  if (!found || found == class || !g_hash_table_add (seen, (gpointer) found))
    return found == class;

  g_autoptr (GPtrArray) fields = piena_definitions_list_fields (definitions, name);
  for (guint i = 0; i < fields->len; i++)
    {
      const PienaClassField *field = fields->pdata[i];

      if (field->type == PIENA_VALUE_CLASS && !field->is_list
          && always_holds (definitions, field->of, class, seen))
        return TRUE;
    }
  return FALSE;
}

typedef struct
{
  const PienaDefinitions *definitions;
  char *fault;
} DefaultCheck;

/* A default need not give what each object must, and an unreadable table is told once. */
static void
check_default (const PienaClassField *field, const PienaProperty *value, const char *path, gpointer data)
{
  DefaultCheck *check = data;
  const PienaLookupTable *table =
      field->type == PIENA_VALUE_ROW ? piena_definitions_find_table (check->definitions, field->of) : NULL;

  if (value && !check->fault && !field->is_required && !(table && !table->rows))
    check->fault = piena_class_field_check_visited (field, check->definitions, value);
}

static char *
check_field (const PienaDefinitions *definitions, const PienaClass *class, const PienaClassField *field,
             GHashTable *seen)
{
  char *fault = check_type (definitions, field) ?: check_flags (definitions, field);

  if (fault)
    return fault;
  if (is_repeated (class->fields, field))
    return g_strdup (_ ("The class has another field of that name."));
  if (field->min > field->max)
    return g_strdup (_ ("Its minimum is above its maximum."));
  if (field->type == PIENA_VALUE_CLASS && !field->is_list
      && always_holds (definitions, field->of, class, seen))
    return g_strdup (_ ("It makes the class contain itself, which only a list may."));

  DefaultCheck check = { definitions, NULL };
  if (field->initial)
    piena_class_field_visit_value (field, definitions, field->initial, check_default, &check);

  g_autofree char *bad = check.fault;
  return bad ? g_strdup_printf (_ ("Its default is bad. %s"), bad) : NULL;
}

static char *
check_base (const PienaDefinitions *definitions, const PienaClass *class)
{
  if (!class->extends)
    return NULL;
  if (!piena_definitions_find_class (definitions, class->extends))
    return piena_add_suggestion (g_strdup_printf (_ ("The class “%s” extends “%s”, which is not defined."),
                                                  class->name, class->extends),
                                 piena_definitions_find_nearest_class (definitions, class->extends));

  g_autoptr (GPtrArray) lineage = piena_definitions_list_lineage (definitions, class->name);
  const PienaClass *base = piena_definitions_find_base (definitions, lineage->pdata[lineage->len - 1]);
  if (base && !g_ptr_array_find (lineage, base, NULL))
    return g_strdup_printf (_ ("The class “%s” inherits from more than %d classes."), class->name,
                            PIENA_MAX_LINEAGE - 1);
  if (base != class)
    return NULL;

  g_autoptr (GString) circle = g_string_new (NULL);
  for (guint i = 0; i < lineage->len; i++)
    g_string_append_printf (circle, "%s → ", get_name (lineage->pdata[i]));
  return g_strdup_printf (_ ("The class “%s” extends itself: %s."), class->name,
                          g_string_append (circle, class->name)->str);
}

void
piena_definitions_check_class (const PienaDefinitions *definitions, const PienaClass *class,
                               GPtrArray *sentences)
{
  if (!definitions || class->role)
    return;

  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  char *fault = check_base (definitions, class);
  if (fault)
    g_ptr_array_add (sentences, fault);
  for (guint i = 0; i < class->fields->len; i++)
    {
      const PienaClassField *field = class->fields->pdata[i];
      g_autofree char *sentence = check_field (definitions, class, field, seen);

      if (sentence)
        g_ptr_array_add (sentences, g_strdup_printf (_ ("Field “%s” of the class “%s”: %s"), field->name,
                                                     class->name, sentence));
    }
}

static char *
check_enum (const PienaDefinitions *definitions, const PienaEnum *type)
{
  g_autoptr (GHashTable) values = g_hash_table_new (g_str_hash, g_str_equal);

  if (is_repeated (definitions->enums, type))
    return g_strdup_printf (_ ("Several enums are called “%s”."), type->name);
  for (char **value = type->values; *value && !type->stores_numbers; value++)
    if (!g_hash_table_add (values, *value))
      return g_strdup_printf (_ ("The enum “%s” has the value “%s” twice."), type->name, *value);
  return NULL;
}

char *
piena_definitions_check_table (const PienaDefinitions *definitions, const PienaLookupTable *table)
{
  if (is_repeated (definitions->tables, table))
    return g_strdup_printf (_ ("Several tables are called “%s”."), table->name);
  if (table->fault && table->rows)
    return g_strdup_printf (_ ("The table “%s” has a fault: %s"), table->name, table->fault);
  if (table->fault)
    return g_strdup_printf (_ ("The table “%s” cannot be read: %s"), table->name, table->fault);
  if (!table->columns)
    return NULL;

  const char *missing = piena_lookup_table_get_id_column (table) < 0      ? table->id_column
                        : piena_lookup_table_get_label_column (table) < 0 ? table->label_column
                                                                          : NULL;
  return missing ? g_strdup_printf (_ ("The table “%s” has no column called “%s”."), table->name, missing)
                 : NULL;
}

static void
add_fault (GPtrArray *sentences, char *fault)
{
  if (fault)
    g_ptr_array_add (sentences, fault);
}

GPtrArray *
piena_definitions_check (const PienaDefinitions *definitions)
{
  GPtrArray *sentences = g_ptr_array_new_with_free_func (g_free);

  if (!definitions)
    return sentences;
  for (guint i = 0; i < definitions->enums->len; i++)
    add_fault (sentences, check_enum (definitions, definitions->enums->pdata[i]));
  for (guint i = 0; i < definitions->tables->len; i++)
    add_fault (sentences, piena_definitions_check_table (definitions, definitions->tables->pdata[i]));
  for (guint i = 0; i < definitions->classes->len; i++)
    {
      const PienaClass *class = definitions->classes->pdata[i];

      /* Tiled lets classes share a name if they are for different things, such as maps and layers. */
      if (is_repeated (definitions->classes, class)
          && !(class->extra && g_variant_lookup (class->extra, "tiled", "@a{sv}", NULL)))
        g_ptr_array_add (sentences, g_strdup_printf (_ ("Several classes are called “%s”."), class->name));
      else
        piena_definitions_check_class (definitions, class, sentences);
    }
  return sentences;
}

#include "tables/columns.h"

#include "model/lookup-rows.h"

#define MAX_DEPTH 3     /* of nested classes that are spread over columns; a deeper one has a single column */
#define MAX_COLUMNS 200 /* beyond which no nested class is spread either */

static const char *const own_names[] = { "id", "map", "name", "class", "cell", NULL };

static void
free_column (gpointer data)
{
  PienaColumn *column = data;

  g_free (column->name);
  g_strfreev (column->path);
  g_free (column);
}

static PienaColumn *
add_column (GPtrArray *columns, PienaColumnKind kind, const char *name)
{
  PienaColumn *column = g_new0 (PienaColumn, 1);

  *column = (PienaColumn){ kind, columns->len, g_strdup (name), NULL, NULL };
  g_ptr_array_add (columns, column);
  return column;
}

static gboolean
has_name (gconstpointer column, gconstpointer name)
{
  return g_str_equal (((const PienaColumn *) column)->name, name);
}

/* @path and @outer hold the fields and classes around the class @name. */
static void
add_fields (GPtrArray *columns, const PienaDefinitions *definitions, const char *name, const char **path,
            const PienaClass **outer, guint depth)
{
  g_autoptr (GPtrArray) fields = piena_definitions_list_fields (definitions, name);

  outer[depth] = piena_definitions_find_class (definitions, name);
  for (guint i = 0; i < fields->len; i++)
    {
      const PienaClassField *field = fields->pdata[i];
      const PienaClass *inner = field->type == PIENA_VALUE_CLASS && !field->is_list
                                    ? piena_definitions_find_class (definitions, field->of)
                                    : NULL;

      for (guint j = 0; j <= depth; j++)
        inner = inner == outer[j] ? NULL : inner;
      path[depth] = field->name;
      path[depth + 1] = NULL;
      if (inner && depth < MAX_DEPTH && columns->len < MAX_COLUMNS)
        {
          add_fields (columns, definitions, inner->name, path, outer, depth + 1);
          continue;
        }

      g_autofree char *joined = g_strjoinv (".", (GStrv) path);
      g_autofree char *title =
          g_strconcat (piena_columns_find (own_names, joined) < 0 ? "" : "field.", joined, NULL);
      if (g_ptr_array_find_with_equal_func (columns, title, has_name, NULL))
        continue;

      PienaColumn *column = add_column (columns, PIENA_COLUMN_FIELD, title);
      column->path = g_strdupv ((GStrv) path);
      column->field = field;
    }
}

GPtrArray *
piena_definitions_list_class_names (const PienaDefinitions *definitions)
{
  const GPtrArray *built_in = piena_definitions_get_built_in ()->classes;
  GPtrArray *names = g_ptr_array_new ();

  for (guint i = 0; definitions && i < definitions->classes->len; i++)
    g_ptr_array_add (names, ((PienaClass *) definitions->classes->pdata[i])->name);
  for (guint i = 0; i < built_in->len; i++)
    if (piena_definitions_find_class (definitions, ((PienaClass *) built_in->pdata[i])->name)
        == built_in->pdata[i])
      g_ptr_array_add (names, ((PienaClass *) built_in->pdata[i])->name);
  return names;
}

GPtrArray *
piena_columns_new (const PienaDefinitions *definitions, const char *name, gboolean with_map)
{
  g_autoptr (GPtrArray) family = piena_definitions_list_class_names (definitions);
  GPtrArray *columns = g_ptr_array_new_with_free_func (free_column);
  const char *path[MAX_DEPTH + 2];
  const PienaClass *outer[MAX_DEPTH + 1];

  for (guint i = family->len; i-- > 0;)
    if (!piena_definitions_is_a (definitions, family->pdata[i], name))
      g_ptr_array_remove_index (family, i);
  for (PienaColumnKind kind = 0; kind < PIENA_COLUMN_FIELD; kind++)
    if ((kind != PIENA_COLUMN_MAP || with_map) && (kind != PIENA_COLUMN_CLASS || family->len > 1))
      add_column (columns, kind, own_names[kind]);
  add_fields (columns, definitions, name, path, outer, 0);
  for (guint i = 0; i < family->len; i++)
    add_fields (columns, definitions, family->pdata[i], path, outer, 0);
  return columns;
}

int
piena_columns_find_named (const GPtrArray *columns, const char *name)
{
  g_autofree const char **names = g_new0 (const char *, columns->len + 1);

  for (guint i = 0; i < columns->len; i++)
    names[i] = ((PienaColumn *) columns->pdata[i])->name;
  return piena_columns_find (names, name);
}

const PienaClassField *
piena_definitions_find_field_at (const PienaDefinitions *definitions, const char *name, GStrv path)
{
  g_autoptr (GPtrArray) fields = piena_definitions_list_fields (definitions, name);

  for (guint i = 0; i < fields->len; i++)
    {
      const PienaClassField *field = fields->pdata[i];

      if (g_str_equal (field->name, path[0]))
        return !path[1] ? field
               : field->type == PIENA_VALUE_CLASS && !field->is_list
                   ? piena_definitions_find_field_at (definitions, field->of, path + 1)
                   : NULL;
    }
  return NULL;
}

PienaProperty *
piena_properties_find_at (const PienaProperties *properties, GStrv path)
{
  PienaProperty *found = piena_properties_find (properties, path[0]);

  return !found || !path[1]                    ? found
         : found->type == PIENA_PROPERTY_CLASS ? piena_properties_find_at (found->members, path + 1)
                                               : NULL;
}

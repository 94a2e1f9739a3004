#include "model/lookup-rows.h"

static char *
fold (const char *name)
{
  g_autofree char *composed = g_utf8_normalize (name, -1, G_NORMALIZE_ALL_COMPOSE);

  return g_strdelimit (g_strstrip (g_utf8_casefold (composed ?: "", -1)), " -\n", '_');
}

int
piena_columns_find (const char *const *columns, const char *name)
{
  for (int i = 0; columns && columns[i]; i++)
    if (g_str_equal (columns[i], name))
      return i;

  g_autofree char *wanted = fold (name);
  for (int i = 0; columns && columns[i]; i++)
    {
      g_autofree char *folded = fold (columns[i]);

      if (g_str_equal (folded, wanted))
        return i;
    }
  return -1;
}

int
piena_lookup_table_get_id_column (const PienaLookupTable *table)
{
  if (table->id_column)
    return piena_columns_find ((const char *const *) table->columns, table->id_column);
  if (!table->columns || !table->columns[0])
    return -1;

  int named = piena_columns_find ((const char *const *) table->columns, "id");
  return MAX (named, 0);
}

int
piena_lookup_table_get_label_column (const PienaLookupTable *table)
{
  if (table->label_column)
    return piena_columns_find ((const char *const *) table->columns, table->label_column);
  if (!table->columns || !table->columns[0])
    return -1;

  int named = piena_columns_find ((const char *const *) table->columns, "name");
  return named >= 0 ? named : table->columns[1] ? 1 : 0;
}

static const char *
get_cell (const PienaLookupTable *table, guint row, int column)
{
  return column < 0 ? "" : ((GStrv) table->rows->pdata[row])[column];
}

const char *
piena_lookup_table_get_id (const PienaLookupTable *table, guint row)
{
  return get_cell (table, row, piena_lookup_table_get_id_column (table));
}

const char *
piena_lookup_table_get_label (const PienaLookupTable *table, guint row)
{
  const char *label = get_cell (table, row, piena_lookup_table_get_label_column (table));

  return *label ? label : piena_lookup_table_get_id (table, row);
}

int
piena_lookup_table_find_row (const PienaLookupTable *table, const char *id)
{
  int column = table && table->rows && id ? piena_lookup_table_get_id_column (table) : -1;

  for (guint i = 0; column >= 0 && i < table->rows->len; i++)
    if (g_str_equal (get_cell (table, i, column), id))
      return (int) i;
  return -1;
}

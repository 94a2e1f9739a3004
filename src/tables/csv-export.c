#include "tables/csv-export.h"

#include "formats/csv/writer.h"

static void
append_rows (GString *text, const GPtrArray *rows, const GPtrArray *columns, char separator,
             PienaDecimalMark mark)
{
  for (guint i = 0; i < rows->len; i++)
    {
      g_auto (GStrv) cells = g_new0 (char *, columns->len + 1);

      for (guint j = 0; j < columns->len; j++)
        {
          g_autofree char *cell = piena_instance_dup_text (rows->pdata[i], columns->pdata[j], mark);
          double number;

          cells[j] = piena_instance_get_number (rows->pdata[i], columns->pdata[j], &number)
                         ? g_steal_pointer (&cell)
                         : piena_csv_escape_formula (cell);
        }
      piena_csv_append_row (text, (const char *const *) cells, separator);
    }
}

GBytes *
piena_instances_write_csv (const GPtrArray *rows, const GPtrArray *columns, char separator)
{
  GString *text = piena_csv_begin ();
  g_auto (GStrv) names = g_new0 (char *, columns->len + 1);

  for (guint i = 0; i < columns->len; i++)
    names[i] = piena_csv_escape_formula (((PienaColumn *) columns->pdata[i])->name);
  piena_csv_append_row (text, (const char *const *) names, separator);
  append_rows (text, rows, columns, separator, separator == ';' ? PIENA_DECIMAL_COMMA : PIENA_DECIMAL_POINT);
  return g_string_free_to_bytes (text);
}

char *
piena_instances_dup_block (const GPtrArray *rows, const GPtrArray *columns, PienaDecimalMark mark)
{
  GString *text = g_string_new (NULL);

  append_rows (text, rows, columns, '\t', mark);
  if (rows->len == 1)
    g_string_truncate (text, text->len - 2);
  return g_string_free (text, FALSE);
}

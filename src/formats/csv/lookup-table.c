#include "formats/csv/lookup-table.h"

#include "formats/csv/reader.h"
#include "formats/files.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define MAX_FAULTS 5

/* Writes a column that holds only numbers without decimal commas and groups, so that a game gets the same
 * from every spreadsheet. One with an ambiguous number stays as it is. */
static void
make_numbers_plain (PienaCsv *csv, guint column)
{
  PienaDecimalMark mark = piena_decimal_mark_find (csv->rows, column, csv->likely_mark);
  g_autoptr (GPtrArray) numbers = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < csv->rows->len; i++)
    {
      const char *text = ((GStrv) csv->rows->pdata[i])[column];
      char *number = *text ? piena_number_dup_plain (text, mark, NULL) : g_strdup ("");

      if (!number)
        return;
      g_ptr_array_add (numbers, number);
    }
  for (guint i = 0; i < csv->rows->len; i++)
    {
      char **cell = &((GStrv) csv->rows->pdata[i])[column];

      g_free (*cell);
      *cell = g_steal_pointer (&numbers->pdata[i]);
    }
}

static void
add_fault (PienaLookupTable *table, GError *error)
{
  char *text = g_strstrip (g_strconcat (table->fault ?: "", "\n", error->message, NULL));

  g_free (table->fault);
  table->fault = text;
  g_error_free (error);
}

static void
take_rows (PienaLookupTable *table, PienaCsv *csv, guint id_column, const PienaIo *io)
{
  g_autoptr (GHashTable) lines = g_hash_table_new (g_str_hash, g_str_equal);
  guint n_faults = 0;

  table->rows = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);
  for (guint i = 0; i < csv->rows->len; i++)
    {
      char *id = g_strstrip (((GStrv) csv->rows->pdata[i])[id_column]);
      guint line = g_array_index (csv->lines, guint, i),
            first = GPOINTER_TO_UINT (g_hash_table_lookup (lines, id));
      GError *error = NULL;

      if (*id && !first)
        {
          g_hash_table_insert (lines, id, GUINT_TO_POINTER (line));
          g_ptr_array_add (table->rows, g_steal_pointer (&csv->rows->pdata[i]));
        }
      else if (++n_faults > MAX_FAULTS)
        continue;
      else if (first)
        piena_io_fail (io, &error, PIENA_FORMAT_ERROR_BROKEN, line,
                       _ ("The id “%s” is on line %u already, so this row is left out."), id, first);
      else
        piena_io_fail (io, &error, PIENA_FORMAT_ERROR_BROKEN, line,
                       _ ("The id in the column “%s” is empty, so this row is left out."),
                       csv->columns[id_column]);
      if (error)
        add_fault (table, error);
    }
  if (n_faults > MAX_FAULTS)
    add_fault (table, g_error_new (PIENA_FORMAT_ERROR, PIENA_FORMAT_ERROR_BROKEN,
                                   g_dngettext (GETTEXT_PACKAGE, "%u more row is left out.",
                                                "%u more rows are left out.", n_faults - MAX_FAULTS),
                                   n_faults - MAX_FAULTS));
}

static void
report_missing_column (PienaLookupTable *table, const PienaCsv *csv, const char *name, const PienaIo *io)
{
  g_autofree char *names = g_strjoinv (", ", csv->columns);
  GError *error = NULL;

  piena_io_fail (io, &error, PIENA_FORMAT_ERROR_BROKEN, csv->header_line,
                 _ ("There is no column “%s”. The columns are: %s."), name, names);
  add_fault (table, error);
}

static PienaLookupTable *
copy_unread (const PienaLookupTable *table)
{
  PienaLookupTable *copy = piena_lookup_table_copy (table);

  g_clear_pointer (&copy->columns, g_strfreev);
  g_clear_pointer (&copy->rows, g_ptr_array_unref);
  g_clear_pointer (&copy->fault, g_free);
  return copy;
}

PienaLookupTable *
piena_lookup_table_read_bytes (const PienaLookupTable *table, GBytes *bytes)
{
  const PienaIo io = { .file = table->file };
  const PienaCsvOptions options = {
    .encoding = table->encoding,
    .encoding_hint =
        _ ("Set the table’s encoding under Project ▸ Lookup Tables. Excel writes GBK in China, and "
           "Windows-1252 in Western countries."),
    .key = table->id_column,
  };
  PienaLookupTable *copy = copy_unread (table);
  GError *error = NULL;
  g_autoptr (PienaCsv) csv = piena_csv_read (bytes, &options, &io, &error);

  if (!csv)
    {
      add_fault (copy, error);
      return copy;
    }
  copy->columns = g_strdupv (csv->columns);

  int id = piena_lookup_table_get_id_column (copy), label = piena_lookup_table_get_label_column (copy);
  if (id < 0)
    {
      report_missing_column (copy, csv, table->id_column, &io);
      return copy;
    }
  if (label < 0)
    report_missing_column (copy, csv, table->label_column, &io);
  for (int i = 0; csv->columns[i]; i++)
    if (i != id && i != label)
      make_numbers_plain (csv, i);
  take_rows (copy, csv, id, &io);
  return copy;
}

PienaLookupTable *
piena_lookup_table_read (const PienaLookupTable *table)
{
  GError *error = NULL;
  g_autoptr (GBytes) bytes = table->file ? piena_read_file (table->file, NULL, &error) : NULL;

  if (bytes)
    return piena_lookup_table_read_bytes (table, bytes);

  PienaLookupTable *copy = copy_unread (table);
  add_fault (copy, error
                       ?: g_error_new (G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                                       _ ("The lookup table “%s” has no file."), table->name));
  return copy;
}

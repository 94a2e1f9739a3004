#include "tables/csv-import.h"

#include "formats/csv/writer.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define MAX_ERRORS 100

typedef struct
{
  PienaTableImport *result;
  const PienaCsv *csv;
  GPtrArray *columns;      /* for each of the file's, the table's PienaColumn or NULL */
  PienaDecimalMark *marks; /* for each of the file's columns */
  int id_column, map_column;
  GHashTable *by_id; /* a GPtrArray of the PienaInstances with each id */
  GHashTable *lines; /* on which each PienaInstance was met */
} Importer;

static void G_GNUC_PRINTF (4, 5)
    report (GPtrArray *sentences, guint line, const char *column, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *cause = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  g_ptr_array_add (sentences, g_strdup_printf (_ ("Line %u, column “%s”: %s"), line, column, cause));
}

static void
match_columns (Importer *self, const GPtrArray *columns)
{
  const PienaCsv *csv = self->csv;

  for (int i = 0; csv->columns[i]; i++)
    {
      const char *name = piena_csv_unescape_formula (csv->columns[i]);
      int found = piena_columns_find_named (columns, name);
      PienaColumn *column = found < 0 ? NULL : columns->pdata[found];

      if (column && g_ptr_array_find (self->columns, column, NULL))
        report (self->result->errors, csv->header_line, name, _ ("The file has this column twice."));
      else if (column && column->kind == PIENA_COLUMN_ID)
        self->id_column = i;
      else if (column ? column->kind == PIENA_COLUMN_MAP : g_ascii_strcasecmp (name, "map") == 0)
        self->map_column = i;
      else if (!column)
        report (self->result->warnings, csv->header_line, name,
                _ ("The class has no such field, so the column is ignored."));
      g_ptr_array_add (self->columns, column);
      self->marks[i] = piena_decimal_mark_find (csv->rows, i, csv->likely_mark);
    }
  if (self->id_column < 0)
    g_ptr_array_add (self->result->errors,
                     g_strdup_printf (_ ("Line %u: There is no column “id”, which says which object a row is "
                                         "for. Export the table to get the ids."),
                                      csv->header_line));
}

/* Spreadsheets may give a long id groups of digits, or decimals. */
static guint
read_id (const char *text)
{
  for (PienaDecimalMark mark = PIENA_DECIMAL_POINT; mark <= PIENA_DECIMAL_COMMA; mark++)
    {
      g_autofree char *plain = piena_number_dup_plain (text + (*text == '#'), mark, NULL);
      double number = plain && !strpbrk (plain, "eE") ? g_ascii_strtod (plain, NULL) : 0;

      if (number >= 1 && number <= PIENA_MAX_ID && number == (guint) number
          && !g_str_has_suffix (plain, ".000"))
        return (guint) number;
    }
  return 0;
}

static PienaInstance *
find_row (Importer *self, GStrv cells, guint line)
{
  const char *id = cells[self->id_column], *column = self->csv->columns[self->id_column];
  const GPtrArray *rows = g_hash_table_lookup (self->by_id, GUINT_TO_POINTER (read_id (id)));
  g_autofree char *path = g_strdelimit (
      g_strdup (self->map_column < 0 ? "" : piena_csv_unescape_formula (cells[self->map_column])), "\\", '/');
  PienaInstance *found = NULL;
  guint count = 0;

  for (guint i = 0; rows && i < rows->len; i++)
    {
      PienaInstance *row = rows->pdata[i];

      if (*path && g_str_equal (path, row->map->path))
        return row;
      if ((!*path || g_ascii_strcasecmp (path, row->map->path) == 0) && count++ == 0)
        found = row;
    }
  if (count > 1)
    report (self->result->errors, line, column,
            _ ("Several maps have an object with the id %s. Say which is meant in a column “map”."), id);
  else if (!*id)
    report (self->result->errors, line, column,
            _ ("The id is empty. Importing changes objects, and makes none."));
  else if (!found && *path)
    report (self->result->errors, line, column,
            _ ("The table has no object with the id “%s” in the map “%s”."), id, path);
  else if (!found)
    report (self->result->errors, line, column, _ ("The table has no object with the id “%s”."), id);
  return count == 1 ? found : NULL;
}

/* Says once for a column that it is only there to be read. */
static void
check_unchanged (Importer *self, PienaInstance *row, guint position, const char *text, guint line)
{
  const PienaColumn *column = self->columns->pdata[position];
  g_autofree char *present = piena_instance_dup_text (row, column, PIENA_DECIMAL_POINT);

  if (!*text || g_ascii_strcasecmp (present, text) == 0)
    return;
  report (self->result->warnings, line, column->name,
          _ ("This differs from the map, but importing does not change it."));
  self->columns->pdata[position] = NULL;
}

static void
import_row (Importer *self, GStrv cells, guint line)
{
  PienaInstance *row = find_row (self, cells, line);
  guint first = GPOINTER_TO_UINT (g_hash_table_lookup (self->lines, row)), n_edits = self->result->edits->len;

  if (first)
    report (self->result->errors, line, self->csv->columns[self->id_column],
            _ ("This object is on line %u already."), first);
  if (first || !row)
    return;
  g_hash_table_insert (self->lines, row, GUINT_TO_POINTER (line));
  for (guint i = 0; cells[i]; i++)
    {
      const PienaColumn *column = self->columns->pdata[i];
      const char *text = piena_csv_unescape_formula (cells[i]);
      g_autoptr (GError) error = NULL;

      if (!column || column->kind == PIENA_COLUMN_ID || column->kind == PIENA_COLUMN_MAP)
        continue;
      if (column->kind == PIENA_COLUMN_CLASS || column->kind == PIENA_COLUMN_CELL)
        check_unchanged (self, row, i, text, line);
      else if (!piena_cell_edits_add_text (self->result->edits, row, column, text, self->marks[i], &error))
        report (self->result->errors, line, self->csv->columns[i], "%s", error->message);
    }
  self->result->n_objects += self->result->edits->len > n_edits;
}

static GHashTable *
index_by_id (const GPtrArray *rows)
{
  GHashTable *by_id = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref);

  for (guint i = 0; i < rows->len; i++)
    {
      gpointer id = GUINT_TO_POINTER (((PienaInstance *) rows->pdata[i])->object->id);

      if (!g_hash_table_contains (by_id, id))
        g_hash_table_insert (by_id, id, g_ptr_array_new ());
      g_ptr_array_add (g_hash_table_lookup (by_id, id), rows->pdata[i]);
    }
  return by_id;
}

PienaTableImport *
piena_table_import_new (const GPtrArray *rows, const GPtrArray *columns, GBytes *bytes, const char *encoding,
                        const PienaIo *io, GError **error)
{
  const PienaCsvOptions options = {
    encoding,
    _ ("Choose the file’s encoding above. Excel writes GBK in China, and Windows-1252 in Western countries."),
    "id"
  };
  g_autoptr (GError) fault = NULL;
  g_autoptr (PienaCsv) csv = piena_csv_read (bytes, &options, io, &fault);
  g_autoptr (PienaTableImport) result = g_new0 (PienaTableImport, 1);

  result->edits = piena_cell_edits_new ();
  result->errors = g_ptr_array_new_with_free_func (g_free);
  result->warnings = g_ptr_array_new_with_free_func (g_free);
  if (!csv)
    {
      g_ptr_array_add (result->errors, g_strdup (fault->message));
      return g_steal_pointer (&result);
    }

  g_autoptr (GPtrArray) matched = g_ptr_array_new ();
  g_autofree PienaDecimalMark *marks = g_new (PienaDecimalMark, g_strv_length (csv->columns));
  g_autoptr (GHashTable) by_id = index_by_id (rows), lines = g_hash_table_new (NULL, NULL);
  Importer self = { result, csv, matched, marks, -1, -1, by_id, lines };
  match_columns (&self, columns);
  for (guint i = 0; self.id_column >= 0 && i < csv->rows->len; i++)
    {
      if (!piena_progress_step (io->progress, (double) i / csv->rows->len, error))
        return NULL;
      if (result->errors->len >= MAX_ERRORS)
        {
          g_ptr_array_add (result->warnings,
                           g_strdup_printf (_ ("The rows from line %u on were not checked."),
                                            g_array_index (csv->lines, guint, i)));
          break;
        }
      import_row (&self, csv->rows->pdata[i], g_array_index (csv->lines, guint, i));
    }
  return g_steal_pointer (&result);
}

void
piena_table_import_free (PienaTableImport *import)
{
  g_array_unref (import->edits);
  g_ptr_array_unref (import->errors);
  g_ptr_array_unref (import->warnings);
  g_free (import);
}

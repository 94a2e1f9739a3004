#include "tables/paste.h"

#include "formats/csv/records.h"
#include "formats/csv/writer.h"

#include <glib/gi18n-lib.h>

/* The lines of @text as GStrv, each as wide as the widest. Empty lines count, so that the rest keeps its
 * rows. */
static GPtrArray *
read_block (const char *text, GError **error)
{
  g_autoptr (GArray) records = piena_csv_records_new ();
  g_autofree char *unified = piena_csv_unify_line_breaks (g_strdup (text));
  guint width = 1;

  if (!piena_csv_split (unified, 1, '\t', G_MAXUINT, records, &(PienaIo){ 0 }, error))
    return NULL;

  GPtrArray *block = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);
  for (guint i = 0; i < records->len; i++)
    width = MAX (width, g_array_index (records, PienaCsvRecord, i).n_written);
  for (guint i = 0; i < records->len; i++)
    {
      const PienaCsvRecord *record = &g_array_index (records, PienaCsvRecord, i);
      guint n_cells = g_strv_length (record->cells);

      for (guint left = record->n_empty_above + 1;
           left-- > 0 && (guint64) block->len * width <= PIENA_MAX_CSV_CELLS;)
        {
          GStrv cells = g_new0 (char *, width + 1);

          for (guint j = 0; j < width; j++)
            cells[j] =
                g_strdup (left == 0 && j < n_cells ? piena_csv_unescape_formula (record->cells[j]) : "");
          g_ptr_array_add (block, cells);
        }
    }
  return block;
}

gboolean
piena_cell_edits_add_pasted (GArray *edits, const char *text, const GPtrArray *selected,
                             const GPtrArray *shown, const GPtrArray *columns, guint first,
                             PienaDecimalMark mark, GError **error)
{
  g_autoptr (GPtrArray) block = read_block (text, error);
  guint start = 0;

  if (!block || block->len == 0 || selected->len == 0)
    return block != NULL;

  const GPtrArray *rows = block->len == 1 || block->len == selected->len ? selected : shown;
  guint width = g_strv_length (block->pdata[0]), count = block->len == 1 ? rows->len : block->len;
  g_ptr_array_find ((GPtrArray *) rows, selected->pdata[0], &start);
  if (start + count > rows->len || first + width > columns->len)
    return piena_io_fail (&(PienaIo){ 0 }, error, PIENA_FORMAT_ERROR_BROKEN, 0,
                          _ ("The copied cells reach beyond the table’s last row or column."));
  for (guint j = 0; j < width; j++)
    {
      const PienaColumn *column = columns->pdata[first + j];
      PienaDecimalMark found = piena_decimal_mark_find (block, j, mark);

      for (guint i = 0; i < count; i++)
        if (!piena_cell_edits_add_text (edits, rows->pdata[start + i], column,
                                        ((GStrv) block->pdata[i % block->len])[j], found, error))
          {
            g_prefix_error (error, _ ("Line %u, column “%s”: %s"), i % block->len + 1, column->name, "");
            return FALSE;
          }
    }
  return TRUE;
}

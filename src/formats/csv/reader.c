#include "formats/csv/reader.h"

#include "formats/csv/layout.h"
#include "model/lookup-rows.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define BOM "\xef\xbb\xbf"

static guint
count_lines (const char *text)
{
  guint lines = 1;

  for (; text && *text; text++)
    lines += *text == '\n' || (*text == '\r' && text[1] != '\n');
  return lines;
}

static char *
decode (GBytes *bytes, const PienaCsvOptions *options, const PienaIo *io, GError **error)
{
  gsize size, n_read = 0, length = 0;
  const char *data = g_bytes_get_data (bytes, &size) ?: "", *encoding = options->encoding ?: "UTF-8";
  g_autoptr (GError) fault = NULL;

  /* Piena's own exports begin so, whatever the setting is. */
  if (size >= strlen (BOM) && memcmp (data, BOM, strlen (BOM)) == 0)
    encoding = "UTF-8";

  g_autofree char *text = g_convert (data, (gssize) size, "UTF-8", encoding, &n_read, &length, &fault);
  const char *end = NULL;
  if (text && g_utf8_validate (text, (gssize) length, &end) && n_read == size)
    return piena_csv_unify_line_breaks (g_steal_pointer (&text));
  if (g_error_matches (fault, G_CONVERT_ERROR, G_CONVERT_ERROR_NO_CONVERSION))
    {
      piena_io_fail (io, error, PIENA_FORMAT_ERROR_UNSUPPORTED, 0, _ ("There is no encoding called “%s”. %s"),
                     encoding, options->encoding_hint ?: "");
      return NULL;
    }

  g_autofree char *good = text ? g_strndup (text, (gsize) (end - text))
                               : g_convert (data, (gssize) n_read, "UTF-8", encoding, NULL, NULL, NULL);
  piena_io_fail (io, error, PIENA_FORMAT_ERROR_BROKEN, count_lines (good),
                 /* Translators: an encoding such as UTF-8, and a sentence that says where it is set. */
                 _ ("This line has bytes that are not %s text: the file has another encoding, or is no CSV "
                    "file. %s"),
                 encoding, options->encoding_hint ?: "");
  return NULL;
}

/* Moves *@text past a first line such as "sep=;", and returns its separator; or else 0. */
static char
skip_declaration (const char **text)
{
  const char *at = *text + (**text == '"');

  if (g_ascii_strncasecmp (at, "sep=", 4) != 0 || !(g_ascii_ispunct (at[4]) || at[4] == '\t') || at[4] == '"')
    return 0;

  const char *end = at + 5 + strspn (at + 5, "\",;\t ");
  if (*end != '\n')
    return 0;
  *text = end + 1;
  return at[4];
}

/* A copy of those @cells that stand under a name of @header. */
static GStrv
copy_cells (GStrv cells, const PienaCsvRecord *header)
{
  GStrv row = g_new0 (char *, header->n_filled + 1);
  guint n_cells = g_strv_length (cells);

  for (guint i = 0, n = 0; header->cells[i]; i++)
    if (*header->cells[i])
      row[n++] = g_strdup (i < n_cells ? cells[i] : "");
  return row;
}

static gboolean
is_blank (GStrv row)
{
  while (*row && !**row)
    row++;
  return !*row;
}

/* Whether the last @row only closes the table: a row of sums, or the fence of text copied from Markdown. */
static gboolean
is_footer (GStrv row, GStrv above)
{
  static const char *const words[] = { "total", "totals", "grand total", "sum", "summe",
                                       "合计",  "总计",   "```",         NULL };
  gboolean has_gap = FALSE;

  if (piena_columns_find (words, row[0]) < 0)
    return FALSE;
  for (guint i = 1; row[i]; i++)
    {
      g_autofree char *number = piena_number_dup_plain (row[i], PIENA_DECIMAL_POINT, NULL);

      if (*row[i] && !number)
        return FALSE;
      has_gap |= !*row[i] && *above[i];
    }
  return has_gap;
}

static PienaCsv *
make_table (GArray *records, guint first, const PienaIo *io, GError **error)
{
  const PienaCsvRecord *header = &g_array_index (records, PienaCsvRecord, first);
  g_autoptr (PienaCsv) csv = g_new0 (PienaCsv, 1);

  csv->columns = copy_cells (header->cells, header);
  csv->rows = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);
  csv->lines = g_array_new (FALSE, FALSE, sizeof (guint));
  csv->header_line = header->line;
  if ((guint64) g_strv_length (header->cells) * (records->len - first) > PIENA_MAX_CSV_CELLS)
    {
      piena_io_fail (io, error, PIENA_FORMAT_ERROR_LIMIT, 0,
                     _ ("The table has too many cells. The limit is %d."), PIENA_MAX_CSV_CELLS);
      return NULL;
    }
  for (guint i = first + 1; i < records->len; i++)
    {
      PienaCsvRecord *record = &g_array_index (records, PienaCsvRecord, i);

      if (g_strv_length (record->cells) > header->n_written)
        {
          piena_io_fail (io, error, PIENA_FORMAT_ERROR_BROKEN, record->line,
                         _ ("This row has more cells than the header on line %u. A cell that holds the "
                            "separator, such as a decimal comma, needs quotation marks around it."),
                         header->line);
          return NULL;
        }

      g_auto (GStrv) row = copy_cells (record->cells, header);
      g_clear_pointer (&record->cells, g_strfreev);
      if (is_blank (row)
          || (i + 1 == records->len && csv->rows->len > 0
              && is_footer (row, csv->rows->pdata[csv->rows->len - 1])))
        continue;
      g_ptr_array_add (csv->rows, g_steal_pointer (&row));
      g_array_append_val (csv->lines, record->line);
    }
  return g_steal_pointer (&csv);
}

static PienaCsv *
read_text (const char *text, const char *key, const PienaIo *io, GError **error)
{
  g_autoptr (GArray) records = piena_csv_records_new ();
  char declared = skip_declaration (&text);
  char separator = declared;
  guint rival;

  if (!declared)
    separator = piena_csv_find_separator (text, key, io, error);
  if (!separator || !piena_csv_split (text, declared ? 2 : 1, separator, G_MAXUINT, records, io, error))
    return NULL;
  if (records->len == 0)
    {
      piena_io_fail (io, error, PIENA_FORMAT_ERROR_BROKEN, 0,
                     _ ("The file is empty. It needs a row that names the columns."));
      return NULL;
    }

  guint header = piena_csv_find_header (records, key, &rival);
  if (rival)
    {
      piena_io_fail (io, error, PIENA_FORMAT_ERROR_BROKEN,
                     g_array_index (records, PienaCsvRecord, header).line,
                     _ ("It is not clear whether this line or line %u, which has more cells, names the "
                        "columns. Give every column a name, or leave an empty row below a title."),
                     g_array_index (records, PienaCsvRecord, rival).line);
      return NULL;
    }

  PienaCsv *csv = make_table (records, header, io, error);
  if (csv)
    csv->likely_mark = separator == ';' ? PIENA_DECIMAL_LIKELY_COMMA : PIENA_DECIMAL_LIKELY_POINT;
  return csv;
}

PienaCsv *
piena_csv_read (GBytes *bytes, const PienaCsvOptions *options, const PienaIo *io, GError **error)
{
  if (g_bytes_get_size (bytes) > PIENA_MAX_CSV_SIZE)
    {
      piena_io_fail (io, error, PIENA_FORMAT_ERROR_LIMIT, 0,
                     _ ("The file is larger than %d MiB, the limit for a table."), PIENA_MAX_CSV_SIZE >> 20);
      return NULL;
    }

  g_autofree char *text = decode (bytes, options, io, error);
  const char *start = text;
  while (start && strncmp (start, BOM, strlen (BOM)) == 0)
    start += strlen (BOM);
  return text ? read_text (start, options->key, io, error) : NULL;
}

void
piena_csv_free (PienaCsv *csv)
{
  g_strfreev (csv->columns);
  g_ptr_array_unref (csv->rows);
  g_array_unref (csv->lines);
  g_free (csv);
}

#include "formats/csv/layout.h"

#include "formats/csv/numbers.h"
#include "model/lookup-rows.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define N_SAMPLED 200 /* records by which a separator is judged */
#define MAX_TITLE_ROWS 20
#define MAX_WIDE_TITLE_ROWS 4 /* of a title with several cells in a row */

static const PienaCsvRecord *
nth (const GArray *records, guint position)
{
  return &g_array_index (records, PienaCsvRecord, position);
}

static gboolean
has_cell (const PienaCsvRecord *record, const char *name)
{
  return name && piena_columns_find ((const char *const *) record->cells, name) >= 0;
}

static gboolean
has_number (const PienaCsvRecord *record)
{
  for (char **cell = record->cells; *cell; cell++)
    {
      g_autofree char *number = piena_number_dup_plain (*cell, PIENA_DECIMAL_POINT, NULL);

      if (number)
        return TRUE;
    }
  return FALSE;
}

/* Whether the record at @position, which has no number, stands out as a header from a title of @width cells.
 */
static gboolean
stands_out (const GArray *records, guint position, guint width)
{
  const PienaCsvRecord *next = position + 1 < records->len ? nth (records, position + 1) : NULL;

  return nth (records, position)->n_empty_above > 0 || has_cell (nth (records, position), "id")
         || (next && next->n_filled > width && has_number (next));
}

guint
piena_csv_find_header (const GArray *records, const char *key, guint *rival)
{
  guint end = MIN (records->len, MAX_TITLE_ROWS + 1), header = 0;

  /* A title may be the key's very word. */
  *rival = 0;
  for (guint i = 0; i < end; i++)
    if (has_cell (nth (records, i), key)
        && !(nth (records, i)->n_filled == 1 && i + 1 < end && has_cell (nth (records, i + 1), key)))
      return i;

  /* A row of words that is wider than those above it is the header, and they are its title. */
  gboolean has_data = FALSE;
  for (guint i = 1; i < end && !has_cell (nth (records, header), "id"); i++)
    {
      const PienaCsvRecord *record = nth (records, i), *above = nth (records, header);
      gboolean is_wider = record->n_filled > above->n_filled;

      if (above->n_filled > 1 && i > header + MAX_WIDE_TITLE_ROWS)
        break;
      if (above->n_filled > 1 && has_number (record))
        has_data = TRUE;
      else if (is_wider ? above->n_filled == 1 || stands_out (records, i, above->n_filled)
                        : record->n_empty_above > 0 && has_cell (record, "id"))
        header = i;
      else if (is_wider && !has_data && g_strv_length (record->cells) > g_strv_length (above->cells))
        {
          *rival = i;
          break;
        }
    }
  return header;
}

/* How good a table @separator makes: by having the key, then several columns, then rows that fit. */
static guint64
judge (const char *text, char separator, const char *key, guint *line)
{
  g_autoptr (GArray) records = piena_csv_records_new ();
  guint rival, n_fitting = 0;

  piena_csv_split (text, 1, separator, N_SAMPLED, records, &(PienaIo){ 0 }, NULL);
  if (records->len == 0)
    return 0;

  guint first = piena_csv_find_header (records, key, &rival);
  const PienaCsvRecord *header = nth (records, first);
  for (guint i = first; i < records->len; i++)
    n_fitting += g_strv_length (nth (records, i)->cells) <= header->n_written
                 && (nth (records, i)->n_written > 1 || header->n_written == 1);
  *line = header->line;
  return (guint64) has_cell (header, key) << 41 | (guint64) (header->n_written > 1) << 40
         | (guint64) n_fitting << 20 | header->n_filled;
}

char
piena_csv_find_separator (const char *text, const char *key, const PienaIo *io, GError **error)
{
  char best = ',';
  guint64 best_score = 0;
  guint tied_line = 0;

  for (const char *separator = ",;\t"; *separator; separator++)
    {
      guint line = 0;
      guint64 score = judge (text, *separator, key, &line);

      if (score > best_score)
        {
          best = *separator;
          best_score = score;
          tied_line = 0;
        }
      else if (score == best_score && (score >> 40 & 1))
        tied_line = line;
    }
  if (!tied_line)
    return best;
  piena_io_fail (io, error, PIENA_FORMAT_ERROR_BROKEN, tied_line,
                 _ ("It is not clear whether commas, semicolons or tabs separate the cells. Add a first line "
                    "that says so, such as “sep=;”."));
  return 0;
}

#include "formats/grids/number-csv.h"

#include "formats/csv/records.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#define MAX_WHOLE_NUMBER 1e15 /* a double holds all below it exactly */
#define BOM "\xef\xbb\xbf"

/* Only numbers matter, so the encoding of a title does not. */
static char *
dup_text (GBytes *bytes)
{
  gsize size;
  const char *data = g_bytes_get_data (bytes, &size) ?: "";
  char *text = size >= 2 && (memcmp (data, "\xff\xfe", 2) == 0 || memcmp (data, "\xfe\xff", 2) == 0)
                   ? g_convert (data, (gssize) size, "UTF-8", "UTF-16", NULL, NULL, NULL)
                   : NULL;

  return piena_csv_unify_line_breaks (text ?: g_utf8_make_valid (data, (gssize) size));
}

/* Commas come last, since they may be decimal marks. A title may hold a few of any. */
static char
find_separator (const char *text)
{
  guint counts[256] = { 0 };

  for (const char *c = text; *c; c++)
    counts[(guchar) *c]++;
  for (const char *c = "\t;|,"; *c; c++)
    if (counts[(guchar) *c] > counts['\n'] / 2 && counts[(guchar) *c] >= counts[','] / 3)
      return *c;
  return ' ';
}

/* Spreadsheets write 1 as "1.0" or "1,0" too, and NumPy as "1.0e+00". */
static gboolean
parse_number (const char *cell, gint64 *value)
{
  char *end;
  double number = g_ascii_strtod (cell, &end);

  if (end == cell || !(fabs (number) < MAX_WHOLE_NUMBER) || number != floor (number))
    return FALSE;
  *value = (gint64) number;
  if (*end == ',')
    end += 1 + strspn (end + 1, "0");
  return end[strspn (end, " \t")] == '\0';
}

/* The cells of @record that count: spaces may be doubled, and digits may have nothing between them. */
static GPtrArray *
list_cells (const PienaCsvRecord *record, char separator)
{
  static const char *const digits[] = { "0", "1", "2", "3", "4", "5", "6", "7", "8", "9" };
  GPtrArray *cells = g_ptr_array_new ();

  for (char **cell = record->cells; *cell; cell++)
    if (separator == ' ' && record->n_filled == 1 && (*cell)[strspn (*cell, "0123456789")] == '\0')
      for (const char *digit = *cell; *digit; digit++)
        g_ptr_array_add (cells, (gpointer) digits[*digit - '0']);
    else if (separator != ' ' || **cell)
      g_ptr_array_add (cells, *cell);
  return cells;
}

static gboolean
is_mostly_numbers (const GPtrArray *cells)
{
  guint n_numbers = 0, n_texts = 0;
  gint64 value;

  for (guint i = 0; i < cells->len; i++)
    if (*(char *) cells->pdata[i])
      ++*(parse_number (cells->pdata[i], &value) ? &n_numbers : &n_texts);
  return n_numbers > n_texts;
}

/* Whether the cells of the row at @position from @first on, or if @down that column from there on, count up
 * from 0 or 1, for longer than walk values would by chance. */
static gboolean
counts_up (const GPtrArray *rows, guint position, guint first, gboolean down)
{
  guint count = down ? rows->len - position : ((GPtrArray *) rows->pdata[position])->len - first;
  gint64 start = 0, value = 0;

  for (guint i = 0; i < count; i++)
    {
      const GPtrArray *cells = rows->pdata[down ? position + i : position];
      guint column = down ? first : first + i;

      if (column >= cells->len || !parse_number (cells->pdata[column], &value)
          || (i > 0 && value != start + i))
        return FALSE;
      start = i ? start : value;
    }
  return value > 3 && (start == 0 || start == 1);
}

static guint
count_empty_columns (const GPtrArray *rows, guint first)
{
  guint least = G_MAXUINT;

  for (guint i = first; i < rows->len; i++)
    {
      const GPtrArray *cells = rows->pdata[i];
      guint empty = 0;

      while (empty + 1 < cells->len && !*(char *) cells->pdata[empty])
        empty++;
      least = MIN (least, empty);
    }
  return least;
}

/* Gives the first row and column that hold values. FALSE if there is none. */
static gboolean
find_start (const GPtrArray *rows, PienaIndex *start)
{
  guint row = 0;

  while (row < rows->len && !is_mostly_numbers (rows->pdata[row]))
    row++;
  if (row == rows->len)
    return FALSE;

  guint column = count_empty_columns (rows, row);
  const GPtrArray *first = rows->pdata[row], *second = row + 1 < rows->len ? rows->pdata[row + 1] : NULL;
  gint64 value;
  gboolean has_corner = !parse_number (first->pdata[column], &value);
  gboolean has_heading = second && counts_up (rows, row, column + has_corner, FALSE);

  row += has_heading || (second && first->len == 2 && second->len > 3);
  column += (has_heading && has_corner) || counts_up (rows, row, column, TRUE);
  *start = (PienaIndex){ (int) column, (int) row };
  return TRUE;
}

static gboolean
add_row (PienaNumberGrid *self, const GPtrArray *cells, guint first, guint line, const PienaIo *io,
         GError **error)
{
  g_autoptr (GError) cause = NULL;
  int count = (int) cells->len - (int) first;

  if (self->rows++ == 0)
    self->columns = count;
  if (count != self->columns || count <= 0)
    return piena_io_fail (io, error, PIENA_FORMAT_ERROR_BROKEN, line,
                          _ ("The rows differ in length: %d here, and %d in the first."), count,
                          self->columns);
  for (guint i = first; i < cells->len; i++)
    {
      gint64 value;

      if (!parse_number (cells->pdata[i], &value))
        return piena_io_fail (io, error, PIENA_FORMAT_ERROR_BROKEN, line,
                              _ ("Column %u does not hold a whole number."), i + 1);
      if (!piena_number_grid_add (self, value, &cause))
        return piena_io_fail (io, error, cause->code, line, "%s", cause->message);
    }
  return TRUE;
}

PienaNumberGrid *
piena_number_grid_read_csv (GBytes *bytes, const PienaIo *io, GError **error)
{
  if (g_bytes_get_size (bytes) > PIENA_MAX_CSV_SIZE)
    {
      piena_io_fail (io, error, PIENA_FORMAT_ERROR_LIMIT, 0, _ ("A walk grid’s file can have at most %d MB."),
                     PIENA_MAX_CSV_SIZE >> 20);
      return NULL;
    }

  g_autofree char *whole = dup_text (bytes);
  const char *text = whole + (g_str_has_prefix (whole, BOM) ? strlen (BOM) : 0);
  char separator = find_separator (text);
  g_autoptr (GArray) records = piena_csv_records_new ();
  g_autoptr (GPtrArray) rows = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  g_autoptr (PienaNumberGrid) self = piena_number_grid_new ();
  PienaIndex start;

  if (!piena_csv_split (text, 1, separator, G_MAXUINT, records, io, error))
    return NULL;
  for (guint i = 0; i < records->len; i++)
    g_ptr_array_add (rows, list_cells (&g_array_index (records, PienaCsvRecord, i), separator));
  if (!find_start (rows, &start))
    {
      piena_io_fail (io, error, PIENA_FORMAT_ERROR_UNSUPPORTED, 0, _ ("This file holds no grid of numbers."));
      return NULL;
    }
  for (guint i = start.row; i < rows->len; i++)
    if (!add_row (self, rows->pdata[i], start.column, g_array_index (records, PienaCsvRecord, i).line, io,
                  error))
      return NULL;
  return g_steal_pointer (&self);
}

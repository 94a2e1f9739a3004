#include "merge/cell-runs.h"

#include "formats/json/writer.h"

#include <string.h>

#define EMPTIED "-"

static int
get_coordinate (PienaTextSpan row, guint position)
{
  double number = piena_text_to_number (piena_text_get_nth (row, position));

  return (int) CLAMP (number, -PIENA_MAX_COORDINATE, PIENA_MAX_COORDINATE);
}

static gboolean
is_number (PienaTextSpan value)
{
  return value.start && (*value.start == '-' || g_ascii_isdigit (*value.start));
}

gboolean
piena_text_is_rows (PienaTextSpan value)
{
  if (!piena_text_is (value, '['))
    return !value.start;

  PienaTextSpan first = piena_text_get_nth (value, 0);
  if (!piena_text_is (first, '['))
    return !first.start;

  g_autoptr (GArray) rows = piena_text_list (value);
  int na = G_MININT;
  for (guint i = 0; i < rows->len; i++)
    {
      PienaTextSpan row = g_array_index (rows, PienaJsonItem, i).value;
      PienaTextSpan cells = piena_text_get_nth (row, 2);

      if (!piena_text_is (cells, '"') || !is_number (piena_text_get_nth (row, 0))
          || !is_number (piena_text_get_nth (row, 1)) || get_coordinate (row, 1) <= na
          || memchr (cells.start, '\\', cells.end - cells.start))
        return FALSE;
      na = get_coordinate (row, 1);
    }
  return TRUE;
}

/* Reads one row, run by run. */
typedef struct
{
  PienaTextSpan rest, cell;
  int end; /* the Pie after the current run; G_MAXINT after the last */
} RunReader;

static void
read_run (RunReader *reader)
{
  const char *at = reader->rest.start, *end = reader->rest.end;
  int count = 0;

  while (at < end && *at == ' ')
    at++;
  reader->cell.start = at;
  while (at < end && *at != ' ' && *at != '*')
    at++;
  reader->cell.end = at;
  for (; at < end && *at != ' '; at++)
    if (g_ascii_isdigit (*at) && count < 4 * PIENA_MAX_COORDINATE)
      count = count * 10 + (*at - '0');
  reader->rest.start = at;

  gboolean is_over = reader->cell.start == end || reader->end > PIENA_MAX_COORDINATE;
  reader->end = is_over ? G_MAXINT : reader->end + MAX (count, 1);
  if (is_over || *reader->cell.start == '.')
    reader->cell = PIENA_ABSENT;
}

static void
append_run (GString *text, PienaTextSpan cell, int count)
{
  if (text->str[text->len - 1] != '"')
    g_string_append_c (text, ' ');
  g_string_append_len (text, cell.start, cell.end - cell.start);
  if (count > 1)
    piena_append_int (g_string_append_c (text, '*'), count);
}

static void
end_row (PienaRowsText *rows)
{
  if (rows->next.pie != G_MININT)
    g_string_append (rows->text, "\"]");
  rows->next.pie = G_MININT;
}

static void
begin_rows (PienaRowsText *rows)
{
  if (!rows->text)
    *rows = (PienaRowsText){ .text = g_string_new ("["), .next.pie = G_MININT };
}

void
piena_rows_text_add (PienaRowsText *rows, PienaArea run, PienaTextSpan cell)
{
  begin_rows (rows);
  if (rows->next.pie == G_MININT || rows->next.na != run.na)
    {
      end_row (rows);
      piena_text_begin (rows->text, NULL);
      g_string_append_printf (rows->text, "[%d,%d,\"", run.pie, run.na);
    }
  else if (run.pie > rows->next.pie)
    append_run (rows->text, piena_text_of ("."), run.pie - rows->next.pie);
  append_run (rows->text, cell.start ? cell : piena_text_of (EMPTIED), run.n_pie);
  rows->next = PIENA_CELL (run.pie + run.n_pie, run.na);
  rows->area = piena_area_union (rows->area, run);
  rows->count += run.n_pie;
}

char *
piena_rows_text_finish (PienaRowsText *rows)
{
  begin_rows (rows);
  end_row (rows);
  return g_string_free (g_string_append_c (g_steal_pointer (&rows->text), ']'), FALSE);
}

typedef struct
{
  guint count;
  PienaCellRunFunc func;
  gpointer data;
  PienaRowsText *result; /* or NULL */
} RowComparison;

static gboolean
are_all_equal (const PienaTextSpan *values, guint count)
{
  for (guint i = 1; i < count; i++)
    if (!piena_text_equal (values[0], values[i]))
      return FALSE;
  return TRUE;
}

static void
compare_row (const RowComparison *self, const PienaTextSpan *rows, int na)
{
  RunReader readers[PIENA_MAX_VERSIONS] = { 0 };

  for (guint i = 0; i < self->count; i++)
    {
      PienaTextSpan text = piena_text_get_nth (rows[i], 2);

      readers[i].end = text.start ? get_coordinate (rows[i], 0) : G_MAXINT;
      if (text.start)
        readers[i].rest = (PienaTextSpan){ text.start + 1, text.end - 1 };
    }
  for (int pie = -PIENA_MAX_COORDINATE, end;; pie = end)
    {
      PienaTextSpan cells[PIENA_MAX_VERSIONS] = { 0 };

      end = G_MAXINT;
      for (guint i = 0; i < self->count; i++)
        {
          if (readers[i].end == pie)
            read_run (&readers[i]);
          cells[i] = readers[i].cell;
          end = MIN (end, readers[i].end);
        }
      if (end == G_MAXINT)
        return;

      PienaArea run = PIENA_AREA (pie, na, end - pie, 1);
      PienaTextSpan cell =
          are_all_equal (cells, self->count) ? cells[0] : self->func (run, cells, self->data);
      if (self->result && cell.start)
        piena_rows_text_add (self->result, run, cell);
    }
}

/* Takes from each list its row at the lowest Na that any has left. Returns that Na, or G_MAXINT at the end.
 */
static int
take_rows (GArray *const *lists, guint *positions, guint count, PienaTextSpan *rows)
{
  int lowest = G_MAXINT;

  for (guint i = 0; i < count; i++)
    {
      rows[i] = positions[i] < lists[i]->len ? g_array_index (lists[i], PienaJsonItem, positions[i]).value
                                             : PIENA_ABSENT;
      lowest = rows[i].start ? MIN (lowest, get_coordinate (rows[i], 1)) : lowest;
    }
  for (guint i = 0; i < count; i++)
    if (rows[i].start && get_coordinate (rows[i], 1) == lowest)
      positions[i]++;
    else
      rows[i] = PIENA_ABSENT;
  return lowest;
}

void
piena_rows_compare (const PienaTextSpan *versions, guint count, PienaCellRunFunc func, gpointer data,
                    GString *out)
{
  PienaRowsText result = { 0 };
  const RowComparison self = { count, func, data, out ? &result : NULL };
  GArray *lists[PIENA_MAX_VERSIONS];
  guint positions[PIENA_MAX_VERSIONS] = { 0 };
  PienaTextSpan rows[PIENA_MAX_VERSIONS] = { 0 };

  begin_rows (&result);
  for (guint i = 0; i < count; i++)
    lists[i] = piena_text_list (versions[i]);
  for (int na; (na = take_rows (lists, positions, count, rows)) != G_MAXINT;)
    if (!are_all_equal (rows, count))
      compare_row (&self, rows, na);
    else if (out)
      {
        end_row (&result);
        piena_text_put (result.text, NULL, rows[0]);
      }
  for (guint i = 0; i < count; i++)
    g_array_unref (lists[i]);

  g_autofree char *text = piena_rows_text_finish (&result);
  if (out)
    g_string_append (out, text);
}

static PienaTextSpan
lay_cell (PienaArea run, const PienaTextSpan *cells, gpointer data)
{
  if (!cells[1].start)
    return cells[0];
  return piena_text_equal (cells[1], piena_text_of (EMPTIED)) ? PIENA_ABSENT : cells[1];
}

void
piena_rows_overlay (PienaTextSpan rows, PienaTextSpan overlay, GString *out)
{
  piena_rows_compare ((PienaTextSpan[]){ rows, overlay }, 2, lay_cell, NULL, out);
}

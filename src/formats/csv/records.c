#include "formats/csv/records.h"

#include <csv.h>
#include <glib/gi18n-lib.h>
#include <string.h>

typedef struct
{
  GArray *records;
  GPtrArray *cells;
  PienaCsvRecord record; /* the one that is being read */
  guint line, n_cells;
  gboolean is_too_wide;
} Splitter;

static void
clear_record (gpointer data)
{
  g_strfreev (((PienaCsvRecord *) data)->cells);
}

GArray *
piena_csv_records_new (void)
{
  GArray *records = g_array_new (FALSE, FALSE, sizeof (PienaCsvRecord));

  g_array_set_clear_func (records, clear_record);
  return records;
}

char *
piena_csv_unify_line_breaks (char *text)
{
  char *to = text;

  for (const char *from = text; *from; from++)
    if (*from != '\r')
      *to++ = *from;
    else if (from[1] != '\n')
      *to++ = '\n';
  *to = '\0';
  return text;
}

static void
add_cell (void *text, size_t length, void *data)
{
  Splitter *self = data;

  self->is_too_wide |= ++self->record.n_written > PIENA_MAX_CSV_COLUMNS;
  if (length == 0 || self->is_too_wide || self->n_cells > PIENA_MAX_CSV_CELLS)
    return;
  self->n_cells += self->record.n_written - self->cells->len;
  while (self->cells->len + 1 < self->record.n_written)
    g_ptr_array_add (self->cells, g_strdup (""));
  g_ptr_array_add (self->cells, g_strndup (text, length));
  self->record.n_filled++;
}

static void
end_record (int terminator, void *data)
{
  Splitter *self = data;
  gboolean is_empty = self->cells->len == 0;

  if (!is_empty)
    {
      g_ptr_array_add (self->cells, NULL);
      self->record.cells = (GStrv) g_ptr_array_steal (self->cells, NULL);
      g_array_append_val (self->records, self->record);
    }
  self->record = (PienaCsvRecord){ .line = self->line + 1,
                                   .n_empty_above = is_empty ? self->record.n_empty_above + 1 : 0 };
}

/* Strictness finds quotes that would swallow their neighbours. It also refuses 5" nail, which is plain. */
static gboolean
parse_line (struct csv_parser *parser, const char *text, size_t length, Splitter *self)
{
  for (size_t done = 0;
       (done += csv_parse (parser, text + done, length - done, add_cell, end_record, self)) < length;)
    {
      unsigned char options = (unsigned char) csv_get_opts (parser);

      if (parser->quoted || text[done] != CSV_QUOTE)
        return FALSE;
      csv_set_opts (parser, options & ~CSV_STRICT);
      csv_parse (parser, text + done++, 1, add_cell, end_record, self);
      csv_set_opts (parser, options);
    }
  return TRUE;
}

gboolean
piena_csv_split (const char *text, guint line, char separator, guint limit, GArray *records,
                 const PienaIo *io, GError **error)
{
  g_autoptr (GPtrArray) cells = g_ptr_array_new_with_free_func (g_free);
  Splitter self = { .records = records, .cells = cells, .record.line = line, .line = line };
  struct csv_parser parser;
  gboolean is_whole = TRUE;

  csv_init (&parser, CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL);
  csv_set_delim (&parser, (unsigned char) separator);
  csv_set_blk_size (&parser, 1 << 18);
  for (; *text && records->len < limit; self.line++)
    {
      size_t length = (size_t) (strchrnul (text, '\n') - text);

      length += text[length] == '\n';
      is_whole = parse_line (&parser, text, length, &self);
      if (!is_whole || self.is_too_wide || self.n_cells > PIENA_MAX_CSV_CELLS)
        break;
      text += length;
    }
  is_whole = is_whole && csv_fini (&parser, add_cell, end_record, &self) == 0;
  csv_free (&parser);
  if (self.is_too_wide)
    return piena_io_fail (io, error, PIENA_FORMAT_ERROR_LIMIT, self.line,
                          _ ("The row has too many cells. The limit is %d."), PIENA_MAX_CSV_COLUMNS);
  if (self.n_cells > PIENA_MAX_CSV_CELLS)
    return piena_io_fail (io, error, PIENA_FORMAT_ERROR_LIMIT, 0,
                          _ ("The table has too many cells. The limit is %d."), PIENA_MAX_CSV_CELLS);
  return is_whole
         || piena_io_fail (io, error, PIENA_FORMAT_ERROR_BROKEN, self.record.line,
                           _ ("A cell begins with a quotation mark but does not end with one. Within such a "
                              "cell, each quotation mark must be doubled."));
}

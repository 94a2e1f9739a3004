/* Reading a table from a CSV file as spreadsheets and people write them: with commas, semicolons or tabs, a
 * "sep=" line, a byte order mark, any line ends, empty rows, and a title above the header. */
#pragma once

#include "formats/csv/numbers.h"
#include "formats/csv/records.h"

/* Empty rows, a last row of totals, and columns without a name, are left out. */
typedef struct
{
  GStrv columns;
  GPtrArray *rows; /* GStrv, with a text for each column */
  GArray *lines;   /* guint: the line on which each row begins */
  guint header_line;
  PienaDecimalMark likely_mark; /* as the separator suggests */
} PienaCsv;

typedef struct
{
  const char *encoding;      /* as iconv names it; NULL for UTF-8 */
  const char *encoding_hint; /* a translated sentence that says where the encoding is set, or NULL */
  const char *key;           /* the name of a column, by which the header is known; or NULL */
} PienaCsvOptions;

/* Reads the table in @bytes. It may lack the column `options->key`. */
PienaCsv *piena_csv_read (GBytes *bytes, const PienaCsvOptions *options, const PienaIo *io, GError **error);

/* Frees @csv. */
void piena_csv_free (PienaCsv *csv);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaCsv, piena_csv_free)

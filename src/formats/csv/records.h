/* Text cut into records and cells at one given separator, by libcsv. */
#pragma once

#include "formats/io.h"

#define PIENA_MAX_CSV_SIZE (32 << 20) /* bytes */
#define PIENA_MAX_CSV_COLUMNS 16384
#define PIENA_MAX_CSV_CELLS (4 * 1000 * 1000)

/* A record that has at least one cell with text. */
typedef struct
{
  GStrv cells;         /* up to the last that has text */
  guint n_written;     /* cells in the file, empty ones at the end included */
  guint n_filled;      /* cells that have text */
  guint line;          /* on which it begins, from 1 */
  guint n_empty_above; /* empty rows right above it */
} PienaCsvRecord;

/* Appends the first @limit records of @text, which is UTF-8 and begins on @line, to @records. After a
 * failure, those before the fault are there. Lines end with "\n" alone. */
gboolean piena_csv_split (const char *text, guint line, char separator, guint limit, GArray *records,
                          const PienaIo *io, GError **error);

/* Makes an empty array of PienaCsvRecord, which frees their cells. */
GArray *piena_csv_records_new (void);

/* Makes every line break in @text a "\n", in place. Returns @text. */
char *piena_csv_unify_line_breaks (char *text);

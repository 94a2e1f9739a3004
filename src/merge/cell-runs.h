/* Several versions of the rows of a layer, walked side by side in runs of equal cells. Cells stay as the file
 * spells them, so this serves every kind of rows. */
#pragma once

#include "merge/json-text.h"

#define PIENA_MAX_VERSIONS 3

/* Whether @value is absent or a list of rows as Piena writes them: at most one for each Na, in order. */
gboolean piena_text_is_rows (PienaTextSpan value);

/* Gets a run of cells along Pie, and its cell in each version, which is absent where that is empty. Returns
 * what the run holds in the result. */
typedef PienaTextSpan (*PienaCellRunFunc) (PienaArea run, const PienaTextSpan *cells, gpointer data);

/* Calls @func for the runs in which the @count @versions differ, in order. Unless @out is NULL, it appends
 * the resulting rows, which elsewhere hold what all versions do. */
void piena_rows_compare (const PienaTextSpan *versions, guint count, PienaCellRunFunc func, gpointer data,
                         GString *out);

/* Rows that are being written. An *overlay* is rows that say what some cells become: "-" empties a cell, and
 * "." leaves it as it is. */
typedef struct
{
  GString *text; /* NULL until the first run */
  PienaCell next;
  PienaArea area; /* around the runs */
  guint64 count;  /* of their cells */
} PienaRowsText;

/* Adds a run that lies after all earlier ones. An absent @cell is written as "-". */
void piena_rows_text_add (PienaRowsText *rows, PienaArea run, PienaTextSpan cell);

/* Returns the finished rows. Free them. */
char *piena_rows_text_finish (PienaRowsText *rows);

/* Appends to @out the @rows with @overlay laid over them. */
void piena_rows_overlay (PienaTextSpan rows, PienaTextSpan overlay, GString *out);

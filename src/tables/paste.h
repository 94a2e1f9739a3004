/* Pasting cells from a spreadsheet into a table of instances. */
#pragma once

#include "tables/cell-edits.h"

/* Adds to @edits what pasting @text, which has tabs between its cells, does from the column at position
 * @first on. A single line goes to all the @selected rows. Several go to those if there are as many, and else
 * to the rows of @shown from the first selected one on. It fails, naming the place, at the first cell that is
 * bad. */
gboolean piena_cell_edits_add_pasted (GArray *edits, const char *text, const GPtrArray *selected,
                                      const GPtrArray *shown, const GPtrArray *columns, guint first,
                                      PienaDecimalMark mark, GError **error);

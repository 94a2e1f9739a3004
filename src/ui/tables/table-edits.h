/* Making the edits of a table's cells from the window. */
#pragma once

#include "tables/cell-edits.h"
#include "ui/shell/window.h"

/* Makes @edits, an array of PienaCellEdit, as one undo step called @label. If they reach beyond the current
 * map, they are a change of the project, which writes the maps' files. */
void piena_table_edits_apply (PienaWindow *window, GArray *edits, const char *label);

/* Whether piena_table_edits_apply() would write files for @edits. */
gboolean piena_table_edits_write_files (PienaWindow *window, const GArray *edits);

/* Whether @file, which is NULL for an untitled map, is that of the window's current map. */
gboolean piena_table_is_current_map (PienaWindow *window, GFile *file);

/* The decimal mark with which the user's language writes numbers. */
PienaDecimalMark piena_decimal_mark_of_locale (void);

/* The grid that shows a table of instances, and edits it as a spreadsheet does. Its selected rows are the
 * selected objects of the current map. */
#pragma once

#include "tables/instance-table.h"
#include "ui/shell/window.h"

#define PIENA_TYPE_TABLE_VIEW (piena_table_view_get_type ())
G_DECLARE_FINAL_TYPE (PienaTableView, piena_table_view, PIENA, TABLE_VIEW, GtkBox)

/* Makes a view of @table, which it references. */
PienaTableView *piena_table_view_new (PienaWindow *window, PienaInstanceTable *table);

/* Takes over the order, the columns' widths, the current column and the scrolling of @old, a view of the same
 * class. */
void piena_table_view_look_like (PienaTableView *self, PienaTableView *old);

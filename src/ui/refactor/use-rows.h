/* The rows of the Uses panel: one for each map, which opens into one for each place. */
#pragma once

#include "project/change/uses.h"
#include "ui/shell/window.h"

/* Returns a list of GtkTreeListRows for @found, a list of PienaFileUses that it references. Paths count from
 * @folder. */
GListModel *piena_use_rows_new (GPtrArray *found, GFile *folder);

/* Returns the factory that shows such rows. */
GtkListItemFactory *piena_use_row_factory_new (void);

/* Opens the map of @row. It shows the row's place, or for a map's own row all that @query finds there. */
void piena_use_row_go_to (GtkTreeListRow *row, PienaWindow *window, PienaUseQuery *query);

/* Selects those @cells, which it takes, and @objects, an array of ids, in @page, and brings the first into
 * view. */
void piena_page_show_uses (PienaPage *page, PienaCells *cells, const GArray *objects);

/* Keeps a table of instances filled: from the window's current map, or from all maps of its project. Open
 * maps count with their unsaved edits, and the others are read in a job when the project's index says that
 * they have rows. */
#pragma once

#include "tables/instance-table.h"
#include "ui/shell/window.h"

#define PIENA_TYPE_TABLE_SOURCE (piena_table_source_get_type ())
G_DECLARE_FINAL_TYPE (PienaTableSource, piena_table_source, PIENA, TABLE_SOURCE, GObject)

/* Makes a source for the maps of @project, which it references, or with NULL for the current map. */
PienaTableSource *piena_table_source_new (PienaWindow *window, PienaProject *project);

/* The project whose maps it gives, or NULL. Unowned. */
PienaProject *piena_table_source_get_project (PienaTableSource *self);

/* References @table, which is empty, fills it and keeps it current. NULL stops that. */
void piena_table_source_set_table (PienaTableSource *self, PienaInstanceTable *table);

/* Whether some maps have yet to be read. */
gboolean piena_table_source_is_reading (PienaTableSource *self);

/* How many maps the table lacks because they could not be read, or their reading was cancelled. */
guint piena_table_source_count_missing (PienaTableSource *self);

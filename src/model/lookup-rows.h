/* The rows of a lookup table that has been read. Results are unowned. */
#pragma once

#include "model/definitions.h"

/* The position among @columns of the one called @name: spelled exactly so, or else in another letter case, or
 * with spaces or hyphens for underscores. -1 if there is none. */
int piena_columns_find (const char *const *columns, const char *name);

/* The position of the column that holds the ids, or -1 if the table has no such column. */
int piena_lookup_table_get_id_column (const PienaLookupTable *table);

/* The position of the column that names the rows for people, or -1 if the table has no such column. */
int piena_lookup_table_get_label_column (const PienaLookupTable *table);

/* The id of the row at position @row. */
const char *piena_lookup_table_get_id (const PienaLookupTable *table, guint row);

/* The name by which people know the row at position @row, or its id if it has none. */
const char *piena_lookup_table_get_label (const PienaLookupTable *table, guint row);

/* The position of the row with this @id, or -1. @table may be NULL, or not read. */
int piena_lookup_table_find_row (const PienaLookupTable *table, const char *id);

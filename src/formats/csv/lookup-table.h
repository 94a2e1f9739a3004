/* Reading a lookup table from its CSV file. */
#pragma once

#include "model/lookup-rows.h"

/* Returns a copy of @table with the `columns`, `rows` and `fault` that its file gives at present. Any thread
 * may call it. If the file cannot be read, `rows` is NULL. Rows with an empty or repeated id are left out,
 * and `fault` names their lines. Columns of numbers with decimal commas get points. */
PienaLookupTable *piena_lookup_table_read (const PienaLookupTable *table);

/* Does what piena_lookup_table_read() does, with @bytes as the file's contents. */
PienaLookupTable *piena_lookup_table_read_bytes (const PienaLookupTable *table, GBytes *bytes);

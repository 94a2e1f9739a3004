/* Working out what a CSV file changes in a table of instances. Nothing is changed here. */
#pragma once

#include "formats/csv/reader.h"
#include "tables/cell-edits.h"

typedef struct
{
  GArray *edits;       /* PienaCellEdit; none may be made if there are errors */
  GPtrArray *errors;   /* sentences with the line and column */
  GPtrArray *warnings; /* sentences about what is ignored */
  guint n_objects;     /* that change */
} PienaTableImport;

/* Compares the CSV file in @bytes with @rows, which are PienaInstances with @columns. It finds each row by
 * its id, and by its map where the file has that column. Columns that the file lacks are left alone. Only
 * cancelling gives NULL. */
PienaTableImport *piena_table_import_new (const GPtrArray *rows, const GPtrArray *columns, GBytes *bytes,
                                          const char *encoding, const PienaIo *io, GError **error);

/* Frees @import. */
void piena_table_import_free (PienaTableImport *import);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaTableImport, piena_table_import_free)

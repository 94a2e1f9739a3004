/* What import.c needs of import-file.c. */
#pragma once

#include "import/import.h"

/* Cut as seems best. It fails only by being cancelled. */
PienaImportFile *piena_import_file_read (GFile *file, const PienaGrid *grid, PienaProgress *progress,
                                         GError **error);

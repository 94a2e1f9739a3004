/* What import.c needs of import-source.c. */
#pragma once

#include "document/import.h"

/* Cut as seems best. It fails only by being cancelled. */
PienaSource *piena_source_read (GFile *file, const PienaGrid *grid, PienaProgress *progress, GError **error);

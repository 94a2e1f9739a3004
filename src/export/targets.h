/* The list of all that a map can be exported for. */
#pragma once

#include "export/output/target.h"

/* Lists the targets, ending with NULL. The first is the default. */
const PienaExportTarget *const *piena_export_targets (void);

/* The target with this @id, in any letter case, or NULL. */
const PienaExportTarget *piena_export_find_target (const char *id);

/* The target that @settings name; the default if they name none, and NULL if there is no such target. */
const PienaExportTarget *piena_export_get_target (const PienaExportSettings *settings);

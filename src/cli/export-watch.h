/* `export --watch`: exports again whenever something that the export is made from changes. */
#pragma once

#include "cli/command.h"

/* Calls @export with @operands, the map or project and the folder, now and after each change. It prints how
 * each export went, and returns when @progress is cancelled. @preset is one more file to watch, or NULL. */
void piena_cli_watch_export (gboolean (*export) (GFile **operands, PienaProgress *progress, GError **error),
                             GFile **operands, GFile *preset, PienaProgress *progress);

/* Files that a map names and that are not there. */
#pragma once

#include "ui/shell/window.h"

/* Adds the command Missing Files, and a notice above each map for which some are missing. */
void piena_missing_files_attach (PienaWindow *window);

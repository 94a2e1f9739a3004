/* Reads maps and projects for the commands. A map gets the definitions of the project that it lies in. */
#pragma once

#include "formats/format.h"

/* Returns the program's one loader, unowned. */
PienaLoader *piena_cli_get_loader (void);

/* Drops the loader and all that has been read, so that the files are read anew. */
void piena_cli_forget_files (void);

/* Reads the project whose own file is @file, prints the reader's warnings, and makes it that of the maps
 * below it. */
PienaDefinitions *piena_cli_load_project (GFile *file, GError **error);

/* Fails if the map in @file lies in a project of Piena's that cannot be read. Call it before loading a map
 * whose values count. */
gboolean piena_cli_require_project (GFile *file, GError **error);

/* Reads the map in @file and prints the reader's warnings. It takes @progress from 0 to @share, and sets
 * @format unless that is NULL. */
PienaMap *piena_cli_load (GFile *file, const PienaFormat **format, PienaProgress *progress, double share,
                          GError **error);

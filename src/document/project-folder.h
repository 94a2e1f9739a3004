/* Finds the project that a file belongs to, on the disk. For any thread. */
#pragma once

#include "formats/project/project-file.h"

/* Returns the project file in @folder, or NULL. Of several, Piena's come before Tiled's, and then the first
 * by name. */
GFile *piena_folder_find_project_file (GFile *folder);

/* Returns the file of the nearest project above @file, which need not exist, or NULL. If there is none and
 * @file is a link, its target counts. */
GFile *piena_file_find_project_file (GFile *file);

/* Reads the definitions in the project file `io->file`, with the rows of their lookup tables. */
PienaDefinitions *piena_load_project_with_tables (const PienaIo *io, GError **error);

/* Returns a copy of @definitions whose lookup tables have been read anew. */
PienaDefinitions *piena_definitions_read_tables (const PienaDefinitions *definitions);

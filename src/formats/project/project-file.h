/* A project's file, which holds its definitions: Piena's own, or Tiled's. The extension of `io->file` says
 * which. docs/project-format.md describes both. These functions run in any thread, and read no table's rows.
 */
#pragma once

#include "formats/io.h"

#define PIENA_PROJECT_EXTENSION ".piena-project"
#define PIENA_TILED_PROJECT_EXTENSION ".tiled-project"

/* Whether the name of @file ends as that of either kind of project does, in any letter case. */
gboolean piena_file_is_project (GFile *file);

/* Whether the name of @file ends as that of Tiled's projects does, in any letter case. */
gboolean piena_file_is_tiled_project (GFile *file);

/* Reads the definitions in @bytes. Faults between them, such as a circle of classes, are no errors here:
 * piena_definitions_check() lists them. */
PienaDefinitions *piena_read_project (GBytes *bytes, const PienaIo *io, GError **error);

/* Reads the definitions in `io->file`. */
PienaDefinitions *piena_load_project (const PienaIo *io, GError **error);

/* Returns the bytes of a file with @definitions, which may be NULL for none. What could not be read back is
 * refused. */
GBytes *piena_write_project (const PienaDefinitions *definitions, const PienaIo *io, GError **error);

/* Writes @definitions to `io->file`. Any failure leaves the old file whole. */
gboolean piena_save_project (const PienaDefinitions *definitions, const PienaIo *io, GError **error);

/* Writes @definitions and the built-in classes to `io->file` as a project of Tiled. If that file exists, only
 * its types are replaced: its folders, commands and other settings stay. */
gboolean piena_export_tiled_project (const PienaDefinitions *definitions, const PienaIo *io, GError **error);

/* The names of files that are imported. */
#pragma once

#include <gio/gio.h>

/* A title made from the name of @file: "old_well.png" gives "Old well". Free it. */
char *piena_file_dup_title (GFile *file);

/* Whether the map in @map_file, which is NULL until it is saved, can name @file. A map is UTF-8 text, so the
 * path from it to @file must be valid UTF-8. The error names the file and the cause. */
gboolean piena_file_check_name (GFile *file, GFile *map_file, GError **error);

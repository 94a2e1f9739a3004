/* Finds the maps in a project's folder. For any thread. */
#pragma once

#include <gio/gio.h>

/* How many maps in a row share their pictures when all are gone through. Reading them anew for each would be
 * slow, and keeping them all might fill the memory. */
#define PIENA_MAPS_SHARING_ART 16

/* Lists the GFiles of the maps of the project in @folder, in the order of their paths. Hidden files and
 * folders, exports and nested projects are left out, and links give nothing twice. @folders, which may be
 * NULL, gets a reference to each folder that was looked into. Free the array. */
GPtrArray *piena_folder_list_maps (GFile *folder, GPtrArray *folders);

/* Returns the path of @file from the project's @folder, as UTF-8 to show. Free it. */
char *piena_folder_dup_path (GFile *folder, GFile *file);

/* Returns the name of @file without its extension, as UTF-8 to show. Free it. */
char *piena_file_dup_stem (GFile *file);

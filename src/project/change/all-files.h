/* The files of a project that a change or a search looks into. */
#pragma once

#include <gio/gio.h>

/* Lists the GFiles of the maps and prefabs of the project in @folder, and then those of its palettes, even if
 * no map uses them. A ".json" palette is not listed, since such a file may be anything. For any thread; free
 * the array. */
GPtrArray *piena_folder_list_all_files (GFile *folder);

/* Whether the name of @file says that it is a shared palette. */
gboolean piena_file_is_palette (GFile *file);

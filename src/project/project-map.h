/* One map in a project's list. It stays the same object for as long as its file has that path.
 *
 * Its properties are read-only: "path", and "summary" (a pointer), which notifies when the map was indexed
 * anew. */
#pragma once

#include "project/summary.h"

#define PIENA_TYPE_PROJECT_MAP (piena_project_map_get_type ())
G_DECLARE_FINAL_TYPE (PienaProjectMap, piena_project_map, PIENA, PROJECT_MAP, GObject)

/* Makes an entry without a summary for the map in @file, of the project in @folder. */
PienaProjectMap *piena_project_map_new (GFile *folder, GFile *file);

/* Returns the map's file, unowned. */
GFile *piena_project_map_get_file (PienaProjectMap *self);

/* Returns the path from the project's folder, such as "caves/deep.piena", as UTF-8. */
const char *piena_project_map_get_path (PienaProjectMap *self);

/* Returns the name to show for the map: its file's, without folder and extension. */
const char *piena_project_map_get_name (PienaProjectMap *self);

/* Returns what is known of the map's contents, with the unsaved edits of its tab. Unowned; NULL until it has
 * been read. It is a moment behind while the project is indexing. */
PienaSummary *piena_project_map_get_summary (PienaProjectMap *self);

/* For the index: references @summary as the map's. */
void piena_project_map_set_summary (PienaProjectMap *self, PienaSummary *summary);

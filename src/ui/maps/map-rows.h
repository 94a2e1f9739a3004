/* The rows of the list of maps: a project's maps by folder, in the order that a file manager has. A row is a
 * PienaProjectMap, or for a folder a GtkStringObject with its path from the project's, which is "" for that.
 * A project whose maps all lie in its own folder has no row for it. */
#pragma once

#include "project/project.h"

#include <gtk/gtk.h>

#define PIENA_TYPE_MAP_ROWS (piena_map_rows_get_type ())
G_DECLARE_FINAL_TYPE (PienaMapRows, piena_map_rows, PIENA, MAP_ROWS, GObject)

/* Returns the GListStore of the rows. Unowned; do not change it. */
GListModel *piena_map_rows_get_list (PienaMapRows *self);

/* Lists, and from now on follows, the maps of @project, which may be NULL. */
void piena_map_rows_set_project (PienaMapRows *self, PienaProject *project);

/* Lists only the maps whose path holds @text, in any letter case, also in folded folders. */
void piena_map_rows_set_filter (PienaMapRows *self, const char *text);

/* Returns how many maps the project has, listed or not. Prefabs do not count. */
guint piena_map_rows_count_maps (PienaMapRows *self);

/* Returns whether the maps in the folder with this @path are left out. */
gboolean piena_map_rows_is_folded (PienaMapRows *self, const char *path);

/* Folds the folder with this @path, or unfolds it. */
void piena_map_rows_toggle (PienaMapRows *self, const char *path);

/* Returns the folder that a @row stands for, or that holds its map. */
GFile *piena_map_rows_dup_folder (PienaMapRows *self, gpointer row);

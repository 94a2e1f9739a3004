/* What can be done to the file of one of a project's maps. */
#pragma once

#include "ui/shell/window.h"

/* Adds the actions that piena_map_files_make_menu() names, and the commands for the current map's file. */
void piena_map_files_attach (PienaWindow *window);

/* Returns a new menu for the map in @file, which lies in @folder. With a NULL @file it is for the folder
 * alone. */
GMenuModel *piena_map_files_make_menu (GFile *file, GFile *folder);

/* Asks for a new name for the map in @file, and renames it with all that names it. */
void piena_map_files_rename (PienaWindow *window, GFile *file);

/* Moves the map in @file into @folder, with all that names it. */
void piena_map_files_move (PienaWindow *window, GFile *file, GFile *folder);

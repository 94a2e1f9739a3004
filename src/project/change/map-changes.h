/* Changes of one map that the project's other maps have to follow. Each function adds to a change. */
#pragma once

#include "model/turn.h"
#include "project/change/change.h"

/* Renames or moves the map in @from. Every teleport, property and default that names it follows. It fails if
 * @to exists, lies outside the project, or is named for another format. */
gboolean piena_project_change_move_map (PienaProjectChange *change, GFile *from, GFile *to, GError **error);

/* An object that a step has given another name. It owns its members. */
typedef struct
{
  guint id;
  char *old_name;
  char *name;         /* NULL for none */
  gboolean is_unique; /* the name tells it from the map's other objects */
} PienaRenamedObject;

/* Lists a PienaRenamedObject for each object that the last step of @history has renamed, unless another
 * object still has the old name. Free the array. */
GArray *piena_history_list_renamed_objects (PienaHistory *history);

/* Gives the @objects of the map in @file, a list that is referenced, their new names. The teleports of all
 * maps follow; where the new name would not tell the object from others, they take its id. */
void piena_project_change_rename_objects (PienaProjectChange *change, GFile *file, GArray *objects);

/* Does the same for the @objects that the last step of @document has renamed, and adopts that step. */
void piena_project_change_follow_names (PienaProjectChange *change, PienaDocument *document, GArray *objects);

/* Adopts the last step of @document, which has a file and has given a map with @old_grid that @grid, by a
 * @turn or by a resize, which is a turn of no quarters. The cells that other maps name in it move along. */
void piena_project_change_follow_cells (PienaProjectChange *change, PienaDocument *document,
                                        const PienaGrid *old_grid, const PienaGrid *grid, PienaTurn turn);

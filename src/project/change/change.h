/* One change across a project: new definitions, edits of its maps and shared palettes, new bytes for other
 * files, and moves. It only says what is wanted. plan.h works out what that does to each file, and
 * undo-stack.h applies it, all or none, as one step.
 *
 * An edit is a function that runs in a worker, on a private copy. It runs on each map as it is saved, and
 * once more on an open map that has unsaved work. So the files stay consistent with each other, and unsaved
 * work stays unsaved. */
#pragma once

#include "edit/history/edit.h"
#include "project/project.h"

typedef struct _PienaProjectChange PienaProjectChange;

/* Edits the map of @history, in a transaction that is open. The map has the change's new definitions, and
 * @file is where it lies before any move, or NULL if it is untitled. A shared palette is given as a map that
 * has nothing else, and is written from there alone. The function may find nothing to do, may run in several
 * threads at once, and must give the same result every time. Returning FALSE fails the whole change. */
typedef gboolean (*PienaMapEditFunc) (PienaHistory *history, GFile *file, gpointer data, GError **error);

/* Makes a change that does nothing yet. @label names its step in the Edit menu, translated: "Rename Class".
 */
PienaProjectChange *piena_project_change_new (PienaProject *project, const char *label);

/* Frees @self and the data of its edits. */
void piena_project_change_free (PienaProjectChange *self);

/* Returns the project that it changes, unowned. */
PienaProject *piena_project_change_get_project (PienaProjectChange *self);

/* Returns the name of its step. */
const char *piena_project_change_get_label (PienaProjectChange *self);

/* Returns what piena_project_change_set_note() has set, or NULL. */
const char *piena_project_change_get_note (PienaProjectChange *self);

/* Whether it changes the definitions alone, which takes no time worth a job. */
gboolean piena_project_change_is_quick (PienaProjectChange *self);

/* Returns the definitions as the change leaves them so far: at first the project's. Unowned. */
PienaDefinitions *piena_project_change_get_definitions (PienaProjectChange *self);

/* References @definitions as those to write to the project's file. */
void piena_project_change_set_definitions (PienaProjectChange *self, PienaDefinitions *definitions);

/* Adds an edit of the map or shared palette in @file. With a NULL @file it is for all the project's maps, the
 * untitled ones too, and all shared palettes. Edits run in the order that they were added. @free_data may be
 * NULL. */
void piena_project_change_add_edit (PienaProjectChange *self, GFile *file, PienaMapEditFunc func,
                                    gpointer data, GDestroyNotify free_data);

/* Adds an edit for all files that does the same in prefabs as in their instances, as a renaming does. It
 * therefore gives no instance a new override. */
void piena_project_change_add_inherited_edit (PienaProjectChange *self, PienaMapEditFunc func, gpointer data,
                                              GDestroyNotify free_data);

/* Gives @file, which need not exist and is no open map, the contents @bytes. They are referenced; NULL
 * removes it. */
void piena_project_change_set_bytes (PienaProjectChange *self, GFile *file, GBytes *bytes);

/* Moves the map in @from to @to, which must not exist; missing folders are made. The map's own paths and its
 * tab follow, but nothing that names it: piena_project_change_move_map() in map-changes.h does that too. */
void piena_project_change_add_move (PienaProjectChange *self, GFile *from, GFile *to);

/* Says that the change completes the last step of @document, which the user has made already. The edits leave
 * that open map alone, both are undone together, and the change does nothing unless it touches some other
 * map. */
void piena_project_change_adopt_step (PienaProjectChange *self, PienaDocument *document);

/* Lets a change of definitions alone join the step before, if that had the same @key and nothing has come
 * between: for typing. */
void piena_project_change_set_merge_key (PienaProjectChange *self, const char *key);

/* Sets translated sentences that tell the user, above the list of files, what happens to them. */
void piena_project_change_set_note (PienaProjectChange *self, const char *note);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaProjectChange, piena_project_change_free)

/* What a change does to each file and each open map. Making a plan changes nothing; undo-stack.h applies it.
 */
#pragma once

#include "project/change/change.h"

typedef struct _PienaChangePlan PienaChangePlan;

/* One file that a change touches, as the user is shown it. */
typedef struct
{
  char *path;   /* from the project's folder; for an untitled map, its title */
  char *detail; /* what changes in it, translated; or NULL */
} PienaTouchedFile;

/* Takes snapshots of the open maps that @change concerns, which must outlive the plan. For the main thread.
 */
PienaChangePlan *piena_change_plan_new (PienaProjectChange *change);

/* Frees @self, in the main thread. What it has staged leaves no trace. */
void piena_change_plan_free (PienaChangePlan *self);

/* Reads the files, makes the edits on copies, and works out the new contents. Call it once, in any thread. */
gboolean piena_change_plan_run (PienaChangePlan *self, PienaProgress *progress, GError **error);

/* Returns a PienaTouchedFile for each file or open map that changes, the project's own file first. Unowned.
 */
const GArray *piena_change_plan_get_files (PienaChangePlan *self);

/* Returns sentences on maps that could not be read and are left out, and on what a file cannot hold. Unowned.
 */
const GPtrArray *piena_change_plan_get_warnings (PienaChangePlan *self);

/* Whether the user should see the files first. That is not so if there are no warnings and the change only
 * touches the project's file, only moves or makes one file, or only edits the map of @current, which may be
 * NULL. */
gboolean piena_change_plan_needs_review (PienaChangePlan *self, PienaDocument *current);

/* Fails with G_IO_ERROR_WRONG_ETAG if an open map is not as the plan found it, so that a new plan is needed.
 * For the main thread. */
gboolean piena_change_plan_check (PienaChangePlan *self, GError **error);

/* Puts the new contents on the disk, beside their files, in any thread. It fails if a file is read-only, the
 * disk is full, or, with G_IO_ERROR_WRONG_ETAG, a file has changed. */
gboolean piena_change_plan_stage (PienaChangePlan *self, PienaProgress *progress, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaChangePlan, piena_change_plan_free)

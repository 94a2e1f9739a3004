/* One attempt to undo a project's step that is done, or to redo one that is undone. It is refused, with a
 * sentence that names the file, if that would lose anything which was changed since. */
#pragma once

#include "project/change/project-step.h"

typedef struct _PienaReversal PienaReversal;

/* Looks at the open maps of @project, in the main thread. @step must outlive the result. */
PienaReversal *piena_reversal_new (PienaProject *project, PienaProjectStep *step, GError **error);

/* Frees @self, in the main thread. What it has staged leaves no trace. */
void piena_reversal_free (PienaReversal *self);

/* Returns the step that it reverses, unowned. */
PienaProjectStep *piena_reversal_get_step (PienaReversal *self);

/* Compares the files with what the step left, and puts their other contents on the disk beside them. Any
 * thread. */
gboolean piena_reversal_stage (PienaReversal *self, PienaProgress *progress, GError **error);

/* For the undo stack: puts the staged files in place, and changes the open maps. */
gboolean piena_reversal_commit (PienaReversal *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaReversal, piena_reversal_free)

/* A change that has been applied to a project, with what it takes to undo and redo it: the bytes of each file
 * on both sides, and the steps that it made in the histories of open maps. */
#pragma once

#include "project/change/plan.h"

typedef struct _PienaProjectStep PienaProjectStep;

/* Returns the name that the Edit menu gives to @self. */
const char *piena_project_step_get_label (const PienaProjectStep *self);

/* Whether it has so few and small files that undoing or redoing it needs no job. */
gboolean piena_project_step_is_quick (const PienaProjectStep *self);

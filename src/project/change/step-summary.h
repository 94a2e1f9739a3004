/* Says in a few words what a step of a map's history has changed. */
#pragma once

#include "edit/history/history.h"

/* Returns the names of the first few things that the last step of @history changed, such as "12 cells, Chest,
 * Lever". What lies in shared palettes counts only @with_shared. NULL if that leaves nothing. Free it. */
char *piena_history_dup_step_summary (PienaHistory *history, gboolean with_shared);

/* Problems that lie in a property, whatever has it. */
#pragma once

#include "model/references.h"
#include "play/check/problem.h"

/* Adds a problem to @problems that says where the property at @path of @holder is, and then @sentence, which
 * it takes. A NULL @path stands for an object's parent. Returns the problem. */
PienaProblem *piena_problems_add_at (GPtrArray *problems, PienaProblemType type, gboolean is_error,
                                     PienaMap *map, PienaHolder holder, const char *path, char *sentence);

/* Adds a problem of @holder itself that takes @message, and returns it. */
PienaProblem *piena_problems_add_on (GPtrArray *problems, PienaProblemType type, gboolean is_error,
                                     PienaHolder holder, char *message);

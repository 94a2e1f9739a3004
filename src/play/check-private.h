/* What the files of the checks share. */
#pragma once

#include "play/check.h"

/* Adds a problem, which takes @message, and returns it. With an @object it lies at that. */
PienaProblem *piena_problems_add (GPtrArray *problems, PienaProblemType type, gboolean is_error,
                                  const PienaObject *object, char *message);

void piena_check_art (PienaMap *map, GPtrArray *problems);
void piena_check_collisions (PienaMap *map, GPtrArray *problems);

/* Finds solid things that take the same room. */
#pragma once

#include "play/check/problem.h"

/* Adds to @problems a warning for each solid tile or object of @map that runs into an earlier one. */
void piena_check_collisions (PienaMap *map, GPtrArray *problems);

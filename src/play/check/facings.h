/* Finds elements whose next facings cannot be right. */
#pragma once

#include "play/check/problem.h"

/* Adds to @problems a warning for each ring of facings in @map that does not close, or whose footprints do
 * not turn. A next facing that does not exist is left to references.h. */
void piena_check_facings (PienaMap *map, GPtrArray *problems);

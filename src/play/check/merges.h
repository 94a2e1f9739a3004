/* Finds what a merge left undecided in a map's cells and palettes. */
#pragma once

#include "play/check/problem.h"

/* Adds to @problems an error for each row of @map whose two versions disagree, and for each element id or
 * palette key that the map uses and that several had. */
void piena_check_merges (PienaMap *map, GPtrArray *problems);

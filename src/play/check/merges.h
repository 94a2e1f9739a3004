/* Finds what a merge left undecided in a map's cells and palettes. */
#pragma once

#include "play/check/problem.h"

/* Adds to @problems an error for each row of @map whose two versions disagree, and for each element id that
 * the map uses and that several elements had. */
void piena_check_merges (PienaMap *map, GPtrArray *problems);

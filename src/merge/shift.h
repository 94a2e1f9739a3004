/* A resize may move all that a map holds, and no file says by how much. This finds that out from the
 * contents.
 */
#pragma once

#include "model/map.h"

/* How far the contents of @before have moved in @after. Nothing has unless their grids differ. */
PienaCell piena_find_shift (PienaMap *before, PienaMap *after);

/* Moves the contents of @map, which nothing observes, as a resize does. Its grid stays, and so does what
 * comes to lie off that. */
void piena_map_shift (PienaMap *map, PienaCell shift);

/* A small map that has one of everything in a large one, to try a format on. */
#pragma once

#include "model/map.h"

/* Whether @map has so many objects or cells that an excerpt is worth making. */
gboolean piena_map_is_large (PienaMap *map);

/* Returns a copy of @map without what repeats itself: objects that have no more than an element, names and a
 * place, and chunks of cells whose values all occur elsewhere in their layer. What lies near a limit stays.
 */
PienaMap *piena_map_make_excerpt (PienaMap *map);

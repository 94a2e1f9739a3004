/* Names for new hotspots and markers, by which teleports and routes find their ends. */
#pragma once

#include "model/map.h"

/* A name for @figure in the user's language, such as "teleport 2". No object of @map has it, and none still
 * names it after its owner was deleted. Free it. */
char *piena_map_dup_figure_name (PienaMap *map, const PienaObject *figure);

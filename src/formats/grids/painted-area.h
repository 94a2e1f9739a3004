/* The part of a map that a game with a painted background takes for the whole. */
#pragma once

#include "model/map.h"

/* The map pixels of the painting that @map is built on: its largest image layer, if that covers a good part
 * of the map. For a map without one, it is the box around its cells, and *@is_painting, if given, is FALSE.
 * It measures the pictures' files. */
PienaRect piena_map_find_painted_area (PienaMap *map, gboolean *is_painting);

/* The floors of rooms and corridors, and the holes that stairs cut in them. */
#pragma once

#include "model/map.h"

/* Adds the floors of all buildings to @cells, as PienaCoveredCells. */
void piena_map_list_floors (PienaMap *map, GArray *cells);

/* The layer that shows the floors of the storey at @level: its lowest of tiles. NULL if it has none. */
PienaLayer *piena_map_find_floor_layer (PienaMap *map, double level);

/* Whether @element, which may be NULL, has a slope or a top, and so may be stairs. */
gboolean piena_element_can_be_climbed (const PienaElement *element);

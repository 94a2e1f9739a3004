/* One order for whole pictures, for programs that cannot cut them up as Piena does. */
#pragma once

#include "model/map.h"

/* The objects of @layer, unowned, back to front by the layer's way of sorting. Those without an element come
 * last. Free the array. */
GPtrArray *piena_tiled_sort_objects (PienaMap *map, PienaLayer *layer);

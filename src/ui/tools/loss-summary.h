/* Says in words what a resize or shift will remove from a map. */
#pragma once

#include "edit/map/extent.h"

/* Returns translated lines that count, for each layer of @map and for the elevation, what would lie outside
 * @extent. Free the result. */
char *piena_describe_extent_loss (PienaMap *map, const PienaExtent *extent);

/* Where one can walk on a plain map, as hidden layers: tiles for games that move on the grid, and shapes for
 * those with physics. */
#pragma once

#include "export/tiled/plain-map.h"

/* Adds those layers to @self. It fails only by being cancelled. */
gboolean piena_plain_map_add_collision (PienaPlainMap *self, const PienaPlanes *planes, GError **error);

/* The visible layers of a plain map: the ground and what is overhead in the user's own layers, and between
 * them the layer "Pieces" with all that a character can pass behind. */
#pragma once

#include "export/tiled/plain-map.h"

/* Adds those layers to @self. It fails only by being cancelled. */
gboolean piena_plain_map_add_picture (PienaPlainMap *self, const PienaPlanes *planes, GError **error);

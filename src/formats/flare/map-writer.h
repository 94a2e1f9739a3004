/* Writes a Flare map, in the layout that Tiled gives one. */
#pragma once

#include "formats/io.h"
#include "model/map.h"

/* Returns the text of @map, whose tiles are those of its Flare tileset (tileset.h). What the text cannot hold
 * is added to the warnings of @io. */
GBytes *piena_flare_write_map (PienaMap *map, const PienaIo *io, GError **error);

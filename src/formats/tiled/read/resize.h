/* Tiled's Resize Map moves tiles and objects, but not the cells that Piena names in properties. A map that
 * has such cells notes its size, and a few of its objects note their positions, which shows how far all
 * moved. */
#pragma once

#include "formats/tiled/read/reader.h"

/* Finds by how many cells the map's contents were moved in Tiled, and moves the elevation and the walk layers
 * with them. It warns if that is in doubt. Call it after the layers were made, and before their cells and
 * objects are read. */
PienaCell piena_tiled_follow_resize (PienaMapReader *reader);

/* Moves every cell of @map that a property or a teleport names by @shift. */
void piena_tiled_shift_cell_references (PienaMap *map, PienaCell shift);

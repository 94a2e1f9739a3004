/* Flare has one floor, and blocks only whole cells. So where a thin wall or a cliff parts two cells that can
 * both be stood on, one of them is given up. */
#pragma once

#include "formats/io.h"
#include "play/index/object-index.h"

/* Works out Flare's collision number for each cell of @area in the indexed map, with all doors open. Where a
 * way may have been cut off, @io gets a warning. Free the cells. */
PienaCells *piena_flare_block_cells (const PienaObjectIndex *index, PienaArea area, const PienaIo *io);

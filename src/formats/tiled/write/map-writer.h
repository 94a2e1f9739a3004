/* A Tiled map, from the model to its tree. */
#pragma once

#include "formats/tiled/syntax/tree.h"

/* Makes the root of @tree from @map. The same map always gives the same tree. */
void piena_tiled_write_map (PienaTree *tree, PienaMap *map);

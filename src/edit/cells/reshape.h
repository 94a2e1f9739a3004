/* Changing the outline of a region (region.h) by one cell. */
#pragma once

#include "edit/cells/region.h"

typedef enum
{
  PIENA_RESHAPE_GROW,   /* adds the cells that touch it, at corners too */
  PIENA_RESHAPE_SHRINK, /* drops those that touch a cell outside it */
  PIENA_RESHAPE_SMOOTH, /* each cell joins the majority around it, unless that would cut a thin road */
} PienaReshape;

/* Returns @region after that change. Cells that are not on @grid have no say, so a road that leaves the map
 * goes on reaching its edge. Free it. */
PienaCells *piena_region_reshape (const PienaCells *region, const PienaGrid *grid, PienaReshape change);

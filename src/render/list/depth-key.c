#include "render/list/depth-key.h"

#include "render/raster/pixels.h"

/* The terms of a depth number: a row outweighs all heights, and an eighth of a level all fractions of a row.
 */
#define ROW_WEIGHT 1024.0
#define MAX_HEIGHT 511.0
#define HEIGHT_STEPS 8

static inline double
weigh_height (double level)
{
  return (double) piena_round_up (CLAMP (level, -MAX_HEIGHT, MAX_HEIGHT) * HEIGHT_STEPS - PIENA_TOUCH)
         / HEIGHT_STEPS;
}

double
piena_cell_depth (int row, double top)
{
  return ROW_WEIGHT * row + weigh_height (top);
}

double
piena_depth_between_rows (double row, double base)
{
  double next = piena_round_up (row - PIENA_TOUCH);

  return ROW_WEIGHT * next + weigh_height (base) + (row - next + 1) * PIENA_FRACTION_WEIGHT;
}

double
piena_actor_depth (PienaSpot feet, double level)
{
  return piena_depth_between_rows (feet.pie + feet.na - 1, piena_round_up (level - PIENA_TOUCH));
}

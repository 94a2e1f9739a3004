#include "formats/tiled/mapping/coordinates.h"

#include <math.h>

PienaPoint
piena_tiled_get_origin (const PienaGrid *grid)
{
  double half_width = grid->cell_width / 2.0;

  if (grid->stagger == PIENA_STAGGER_NONE)
    return PIENA_POINT (floor (grid->height * half_width), 0);
  return PIENA_POINT (grid->stagger == PIENA_STAGGER_Y_EVEN ? 2 * half_width : half_width,
                      grid->stagger == PIENA_STAGGER_X_EVEN ? grid->cell_height / 2.0 : 0);
}

PienaSpot
piena_tiled_read_distance (const PienaGrid *grid, PienaPoint stored)
{
  if (grid->stagger == PIENA_STAGGER_NONE)
    return PIENA_SPOT (stored.x / grid->cell_height, stored.y / grid->cell_height);
  return piena_grid_unproject (grid, stored, 0);
}

PienaPoint
piena_tiled_write_distance (const PienaGrid *grid, PienaSpot distance)
{
  if (grid->stagger == PIENA_STAGGER_NONE)
    return PIENA_POINT (distance.pie * grid->cell_height, distance.na * grid->cell_height);
  return piena_grid_project (grid, distance, 0);
}

static PienaPoint
get_stored_origin (const PienaGrid *grid)
{
  return grid->stagger == PIENA_STAGGER_NONE ? PIENA_POINT (0, 0) : piena_tiled_get_origin (grid);
}

PienaSpot
piena_tiled_read_position (const PienaGrid *grid, PienaPoint stored)
{
  PienaPoint origin = get_stored_origin (grid);

  return piena_tiled_read_distance (grid, PIENA_POINT (stored.x - origin.x, stored.y - origin.y));
}

PienaPoint
piena_tiled_write_position (const PienaGrid *grid, PienaSpot spot)
{
  PienaPoint origin = get_stored_origin (grid), distance = piena_tiled_write_distance (grid, spot);

  return PIENA_POINT (origin.x + distance.x, origin.y + distance.y);
}

double
piena_tiled_tidy (double number)
{
  double tidy = round (number * 1e7) / 1e7;

  /* Adding 0 turns -0 into 0. */
  return (fabs (tidy - number) < 1e-10 ? tidy : number) + 0.0;
}

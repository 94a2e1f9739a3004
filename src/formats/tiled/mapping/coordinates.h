/* Between the lattice and the coordinates in Tiled's files. Objects are stored in cell heights along the
 * grid's axes on an isometric map, and in pixels on a staggered one. */
#pragma once

#include "base/grid.h"

/* Returns where the top vertex of cell (0,0) lies in Tiled's picture of the map. */
PienaPoint piena_tiled_get_origin (const PienaGrid *grid);

/* Converts a stored distance, such as a polygon's point, to cells. */
PienaSpot piena_tiled_read_distance (const PienaGrid *grid, PienaPoint stored);

/* Converts a distance in cells to the one that Tiled stores. */
PienaPoint piena_tiled_write_distance (const PienaGrid *grid, PienaSpot distance);

/* Converts an object's stored position to a spot on the lattice. */
PienaSpot piena_tiled_read_position (const PienaGrid *grid, PienaPoint stored);

/* Converts a spot on the lattice to the position that Tiled stores. */
PienaPoint piena_tiled_write_position (const PienaGrid *grid, PienaSpot spot);

/* Rounds away the digits that only floating-point arithmetic has added to @number. */
double piena_tiled_tidy (double number);

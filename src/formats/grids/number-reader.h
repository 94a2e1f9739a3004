/* Reads a grid of numbers from a CSV file, a JSON file or a black-and-white picture. */
#pragma once

#include "formats/grids/number-grid.h"
#include "formats/io.h"

/* Reads the grid in @bytes, which are JSON or else CSV. */
PienaNumberGrid *piena_number_grid_read (GBytes *bytes, const PienaIo *io, GError **error);

/* Reads the grid in `io->file`. A picture has a number for each pixel: 1 where it is light, and 0 where it is
 * dark. In one that is all dark or all light but for its transparency, what is transparent is the opposite.
 */
PienaNumberGrid *piena_number_grid_load (const PienaIo *io, GError **error);

/* A grid of numbers in a CSV file, or in plain text with spaces or nothing between single digits. */
#pragma once

#include "formats/grids/number-grid.h"
#include "formats/io.h"

/* Reads the grid in @bytes. Titles, a line with its size, and headings that number its columns and rows are
 * passed over. */
PienaNumberGrid *piena_number_grid_read_csv (GBytes *bytes, const PienaIo *io, GError **error);

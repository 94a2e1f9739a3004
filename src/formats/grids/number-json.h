/* A grid of numbers in a JSON file. */
#pragma once

#include "formats/grids/number-grid.h"
#include "formats/json/reader.h"

/* Reads @rows, an array of equally long arrays of whole numbers. NULL after a fault, which @json records. */
PienaNumberGrid *piena_number_grid_read_rows (PienaJson *json, JsonNode *rows);

/* Reads the grid in @bytes: the member that is named like a walk grid, or else the largest, at any depth. It
 * is an array of rows, or one long array beside a member that gives the number of columns. */
PienaNumberGrid *piena_number_grid_read_json (GBytes *bytes, const PienaIo *io, GError **error);

/* The one number by which standing things are sorted; larger is in front. Exported games use the same
 * formula. */
#pragma once

#include "base/grid.h"

/* Positions that are this close to a cell's edge do not count as crossing it. */
#define PIENA_TOUCH 1e-6

/* What a whole row's worth of position between two rows adds to a depth: less than any step in height. */
#define PIENA_FRACTION_WEIGHT (1.0 / 16)

/* A slice that covers another has a depth that is at most so much lower: three and a half rows. */
#define PIENA_MAX_DEPTH_ERROR 3584.0

/* The depth of what stands on a whole cell of @row, pie + na, and reaches up to the level @top. */
double piena_cell_depth (int row, double top);

/* The depth of a cell-sized thing at a fractional @row. It goes with the next whole row, after what is no
 * higher than the level @base. */
double piena_depth_between_rows (double row, double base);

/* The depth of an actor. With d = pie + na of the feet and row = ceil(d) - 1, it is
 * 1024 * row + ceil(level) + (d - row) / 16. */
double piena_actor_depth (PienaSpot feet, double level);

/* Where slopes have to lie so that one can walk up a hill. The surface falls from each hill by one slope's
 * rise a cell, so a high cliff takes a run of slopes, each on ground that is raised for it. */
#pragma once

#include "model/map.h"

#define PIENA_MAX_RAMP_LENGTH 8 /* slopes in one run */

/* One cell of a ramp. */
typedef struct
{
  PienaCell cell;
  double base;    /* the level of its lowest vertex */
  guint vertices; /* a bit for each that is higher, clockwise from the top one */
} PienaRampCell;

/* The PienaRampCells of the ramps that lead through the cells of @region, or down from those that lie on a
 * hill's edge, with slopes that rise by @rise levels. NULL if such slopes cannot meet the top and the foot of
 * one of them. Free the array. */
GArray *piena_ramps_plan (PienaMap *map, const PienaCells *region, double rise);

/* The levels by which @element rises if it is a slope on one cell, or else 0. */
double piena_ramps_get_rise (const PienaElement *element);

/* The slope of one cell with those higher @vertices that goes best with the slope @like: one of its facings,
 * or else one of its palette with a similar name. If there is no such inner corner, a straight slope takes
 * its place. 0 if none will do. */
PienaTile piena_ramps_choose (PienaMap *map, PienaTile like, guint vertices);

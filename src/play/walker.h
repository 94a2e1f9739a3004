/* Someone who goes from cell to cell. */
#pragma once

#include "play/path.h"

/* Read the members freely; the functions change them. */
typedef struct
{
  PienaSpot feet;
  double level;
  double walked; /* cells since it last stood still */
  PienaDirection facing;
  PienaWalk footing; /* of the cell under its feet */
  gboolean moving;

  PienaPlace place; /* where it stands, or where the step under way ends */
  PienaCell step;
  PienaWalk next_footing;
  float length, progress, from_level, peak_level, to_level;
  guint8 *plan; /* the steps to take after that: a PienaDirection, and PIENA_PLAN_DECK */
  guint n_planned, n_taken;
} PienaWalker;

#define PIENA_PLAN_DECK 8

/* @walker starts as all 0. */
void piena_walker_put (PienaWalker *walker, PienaWalkGrid *walk, PienaPlace place);
void piena_walker_clear (PienaWalker *walker);

/* Replaces the plan with the PienaPlaces of @path, which starts at `place`. NULL drops it. */
void piena_walker_follow (PienaWalker *walker, const GArray *path);

/* Begins a step to the neighbour @to, or the next of the plan if there is one. It must be standing. */
void piena_walker_begin_step (PienaWalker *walker, PienaWalkGrid *walk, PienaPlace to);
gboolean piena_walker_begin_planned_step (PienaWalker *walker, PienaWalkGrid *walk);

/* Goes on by up to *@distance cells, and takes that off it. TRUE if the step has ended. */
gboolean piena_walker_advance (PienaWalker *walker, double *distance);

/* The cell at which the plan ends. */
PienaCell piena_walker_get_destination (const PienaWalker *walker);

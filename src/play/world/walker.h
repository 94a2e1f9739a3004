/* Someone who goes from cell to cell. */
#pragma once

#include "play/walk/path.h"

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
  float climb;   /* the share of the step in which it gets to `peak_level`, and in which it leaves it */
  guint16 *plan; /* the steps to take after that: a PienaDirection, plus 8 times the floor on which it ends */
  guint n_planned, n_taken;
} PienaWalker;

/* Stands @walker on @place, with no plan. A new walker must be all 0 before this. */
void piena_walker_put (PienaWalker *walker, PienaWalkGrid *walk, PienaPlace place);

/* Frees the plan of @walker. */
void piena_walker_clear (PienaWalker *walker);

/* Replaces the plan of @walker with the PienaPlaces of @path, which starts at its `place`. NULL drops the
 * plan. */
void piena_walker_follow (PienaWalker *walker, const GArray *path);

/* Begins a step to the neighbouring place @to. @walker must be standing. */
void piena_walker_begin_step (PienaWalker *walker, PienaWalkGrid *walk, PienaPlace to);

/* Begins the next step of the plan; @walker must be standing. Returns FALSE if no step is left. */
gboolean piena_walker_begin_planned_step (PienaWalker *walker, PienaWalkGrid *walk);

/* Begins a step in the PienaDirection @heading, or to one side if only that is free; @walker must be
 * standing. Returns FALSE if it cannot, or if @heading is -1. */
gboolean piena_walker_begin_steered_step (PienaWalker *walker, PienaWalkGrid *walk, int heading);

/* Moves @walker on by up to *@distance cells of ordinary ground, and takes what it went off that. Returns
 * TRUE if the step has ended. */
gboolean piena_walker_advance (PienaWalker *walker, double *distance);

/* The place at which the plan of @walker ends. */
PienaPlace piena_walker_get_destination (const PienaWalker *walker);

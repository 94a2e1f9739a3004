#include "play/world/walker.h"

#include <math.h>

/* The share of a step in which one climbs, at its start, or descends, at its end. In between the body is over
 * both cells, and must be above the higher one to be drawn in front of it. */
#define CLIMB 0.3F

void
piena_walker_put (PienaWalker *walker, PienaWalkGrid *walk, PienaPlace place)
{
  walker->place = place;
  walker->feet = piena_cell_centre (place.cell);
  walker->level = piena_walk_grid_get_level (walk, place);
  walker->footing = piena_walk_grid_get (walk, place).walk;
  walker->moving = FALSE;
  walker->walked = 0;
  piena_walker_follow (walker, NULL);
}

void
piena_walker_clear (PienaWalker *walker)
{
  g_clear_pointer (&walker->plan, g_free);
}

void
piena_walker_follow (PienaWalker *walker, const GArray *path)
{
  walker->n_taken = 0;
  walker->n_planned = path ? path->len - 1 : 0;
  if (walker->n_planned)
    walker->plan = g_renew (guint16, walker->plan, walker->n_planned);
  for (guint i = 0; i < walker->n_planned; i++)
    {
      PienaPlace from = g_array_index (path, PienaPlace, i), to = g_array_index (path, PienaPlace, i + 1);

      walker->plan[i] =
          piena_step_direction (PIENA_CELL (to.cell.pie - from.cell.pie, to.cell.na - from.cell.na))
          + to.floor * PIENA_N_DIRECTIONS;
    }
}

static float
get_corner_level (PienaWalkGrid *walk, PienaCell cell, double level)
{
  return piena_walk_grid_get_level (walk, piena_walk_grid_get_place (walk, cell, level));
}

void
piena_walker_begin_step (PienaWalker *walker, PienaWalkGrid *walk, PienaPlace to)
{
  PienaPlace start = walker->place;
  PienaCell from = start.cell;

  walker->step = PIENA_CELL (to.cell.pie - from.pie, to.cell.na - from.na);
  walker->facing = piena_step_direction (walker->step);
  walker->place = to;
  walker->next_footing = piena_walk_grid_get (walk, to).walk;
  walker->length = piena_path_get_step_cost (walk, start, to);
  walker->moving = TRUE;
  walker->progress = 0;
  walker->from_level = walker->level;
  walker->to_level = piena_walk_grid_get_level (walk, to);
  walker->peak_level = fmaxf (walker->from_level, walker->to_level);
  walker->climb = CLIMB;
  if (piena_walk_grid_get (walk, start).is_slope || piena_walk_grid_get (walk, to).is_slope)
    {
      /* The feet follow the surface, from the middle of one cell to its border and on to the next middle. */
      PienaSpot border = PIENA_SPOT ((from.pie + to.cell.pie + 1) / 2.0, (from.na + to.cell.na + 1) / 2.0);

      walker->peak_level = fmax (piena_walk_grid_get_level_at (walk, start, border),
                                 piena_walk_grid_get_level_at (walk, to, border));
      walker->climb = 0.5F;
    }
  else if (walker->step.pie && walker->step.na)
    walker->peak_level =
        fmaxf (walker->peak_level,
               fmaxf (get_corner_level (walk, PIENA_CELL (from.pie, to.cell.na), walker->level),
                      get_corner_level (walk, PIENA_CELL (to.cell.pie, from.na), walker->level)));
}

static PienaPlace
take_step (PienaCell from, guint16 planned)
{
  PienaCell step = piena_direction_step (planned % PIENA_N_DIRECTIONS);

  return PIENA_PLACE (PIENA_CELL (from.pie + step.pie, from.na + step.na), planned / PIENA_N_DIRECTIONS);
}

gboolean
piena_walker_begin_planned_step (PienaWalker *walker, PienaWalkGrid *walk)
{
  if (walker->n_taken == walker->n_planned)
    return FALSE;
  piena_walker_begin_step (walker, walk, take_step (walker->place.cell, walker->plan[walker->n_taken++]));
  return TRUE;
}

gboolean
piena_walker_advance (PienaWalker *walker, double *distance)
{
  double length = walker->length, left = (1 - walker->progress) * length;
  gboolean ends = *distance >= left;
  double gone = ends ? left : *distance;

  *distance -= gone;
  walker->walked += gone;
  walker->progress = ends ? 1 : walker->progress + gone / length;
  walker->moving = !ends;

  float behind = 1 - walker->progress;
  walker->feet = PIENA_SPOT (walker->place.cell.pie + 0.5 - (double) walker->step.pie * behind,
                             walker->place.cell.na + 0.5 - (double) walker->step.na * behind);
  if (walker->from_level == walker->peak_level && walker->to_level == walker->peak_level)
    walker->level = walker->peak_level;
  else if (walker->progress < walker->climb)
    walker->level =
        walker->from_level + (walker->peak_level - walker->from_level) * walker->progress / walker->climb;
  else if (behind < walker->climb)
    walker->level = walker->to_level + (walker->peak_level - walker->to_level) * behind / walker->climb;
  else
    walker->level = walker->peak_level;
  if (walker->footing != walker->next_footing && behind < 0.5F)
    walker->footing = walker->next_footing;
  return ends;
}

PienaPlace
piena_walker_get_destination (const PienaWalker *walker)
{
  PienaPlace place = walker->place;

  for (guint i = walker->n_taken; i < walker->n_planned; i++)
    place = take_step (place.cell, walker->plan[i]);
  return place;
}

gboolean
piena_walker_begin_steered_step (PienaWalker *walker, PienaWalkGrid *walk, int heading)
{
  PienaPlace ahead, left, right;

  if (heading < 0 || !piena_walk_grid_can_stand (walk, walker->place))
    return FALSE;
  walker->facing = heading;
  if (!piena_path_step (walk, walker->place, heading, &ahead))
    {
      gboolean by_left = piena_path_step (walk, walker->place, (heading + 7) % PIENA_N_DIRECTIONS, &left);
      gboolean by_right = piena_path_step (walk, walker->place, (heading + 1) % PIENA_N_DIRECTIONS, &right);

      if (by_left == by_right)
        return FALSE;
      ahead = by_left ? left : right;
    }
  piena_walker_begin_step (walker, walk, ahead);
  return TRUE;
}

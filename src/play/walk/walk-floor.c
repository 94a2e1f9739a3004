#include "play/walk/walk-floor.h"

#define OPPOSITE(edge) (((edge) + 2) % 4)

int
piena_walk_floor_find_nearest (const PienaWalkFloor *lowest, int edge, int height)
{
  int nearest = 0, least = G_MAXINT, n = 0;

  for (const PienaWalkFloor *floor = lowest; floor; floor = piena_walk_floor_above (floor), n++)
    {
      int gap = ABS (piena_walk_floor_get_edge_height (floor, edge) - height);

      if (gap < least)
        {
          least = gap;
          nearest = n;
        }
    }
  return nearest;
}

gboolean
piena_walk_floor_meets (const PienaWalkFloor *from, const PienaWalkFloor *to, int edge, int step_height)
{
  int limit = from->is_step || to->is_step ? MAX (step_height, PIENA_SUBLEVELS) : step_height;
  int rise = to->height - from->height;

  return ABS (rise + to->corners[(edge + 3) % 4] - from->corners[edge]) <= limit
         && ABS (rise + to->corners[OPPOSITE (edge)] - from->corners[(edge + 1) % 4]) <= limit;
}

/* One crosses at the height of the higher floor: the wall under a landing is not in the way of its stairs. */
gboolean
piena_walk_floor_is_walled_off (const PienaWalkFloor *from, const PienaWalkFloor *to, int edge)
{
  return piena_walk_floor_get_edge_height (from, edge)
                 >= piena_walk_floor_get_edge_height (to, OPPOSITE (edge))
             ? from->walls >> edge & 1
             : to->walls >> OPPOSITE (edge) & 1;
}

int
piena_walk_floor_cross_any (const PienaWalkFloor *here, int floor, const PienaWalkFloor *there, int edge,
                            int step_height)
{
  const PienaWalkFloor *from = piena_walk_floor_nth (here, floor);

  if (!from)
    return -1;

  int n =
      piena_walk_floor_find_nearest (there, OPPOSITE (edge), piena_walk_floor_get_edge_height (from, edge));
  const PienaWalkFloor *to = piena_walk_floor_nth (there, n);
  if (to->walk == PIENA_WALK_BLOCKED || !piena_walk_floor_meets (from, to, edge, step_height)
      || piena_walk_floor_is_walled_off (from, to, edge))
    return -1;

  /* However high a step may be, it does not lead through a ceiling. */
  return piena_walk_floor_find_nearest (here, edge, piena_walk_floor_get_edge_height (to, OPPOSITE (edge)))
                 == floor
             ? n
             : -1;
}

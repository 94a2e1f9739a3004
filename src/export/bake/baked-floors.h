/* The floors of a map that a plain grid cannot describe, with every step from them worked out, so that a game
 * needs none of the rules. Between two cells that have none of these, one can step if neither is blocked and
 * their levels differ by no more than the map's step height. */
#pragma once

#include "export/bake/baked-map.h"

typedef struct
{
  PienaCell cell;
  PienaWalkFloor floor; /* with all doors unlocked */
  const char *kind;     /* interned, or NULL */
  double exits[4];      /* by edge, the level of the floor that a step across it leads to; or NAN */
  guint doors[4];       /* by edge, the id of the door that such a step passes; or 0 */
} PienaBakedFloor;

/* Lists as PienaBakedFloors, lowest first, all floors of the cells that have several, or have a wall, a door,
 * a slope, a top or a storey. It fails only by being cancelled. Free the array. */
GArray *piena_bake_floors (const PienaBakedMap *baked, PienaProgress *progress, GError **error);

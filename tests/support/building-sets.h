/* Wall sets and a roof set for tests, in the palette "w" of a desk. Their pictures lie far from their
 * cells, so that the tools aim at the ground. */
#pragma once

#include "support/desk.h"

#define SETS_WALL_HEIGHT 4

/* Each of the first five names a set. */
typedef struct
{
  PienaTile stone;  /* on all four edges, with corners, a door, a window and a floor */
  PienaTile wood;   /* only a wall, a door and a window on the north-east edge, and another floor */
  PienaTile hedge;  /* fills its cells, with a piece for all 16 ways to join, and a gate */
  PienaTile cave;   /* fills its cells, with a piece for all 47 ways to face a floor */
  PienaTile tiles;  /* all 47 roof pieces, one level high, and gables */
  PienaTile stairs; /* 1×3, rising by a wall's height toward the north-east */
} BuildingSets;

/* Adds the palette, outside the history, and makes the tools build with stone and tiles. */
BuildingSets desk_add_building_sets (Desk *desk);

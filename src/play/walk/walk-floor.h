/* What the walk grid knows of one floor of a cell, and the rule for a step from one floor to another. Every
 * cell has at least one floor. Edges and corners are numbered clockwise on the screen: edge 0 is the upper
 * right one, with the bit PIENA_EDGE_NE, and runs from corner 0, the top vertex, to corner 1. */
#pragma once

#include "model/layer.h"

#define PIENA_HEADROOM 3 /* levels that must be clear for walking under something */
#define PIENA_LOWEST_STOREY                                                                                  \
  2.125                     /* levels that must be clear under a storey, a roof or a wall: more than two */
#define PIENA_SUBLEVELS 16  /* parts of a level in a PienaWalkFloor */
#define PIENA_MAX_FLOORS 64 /* of one cell; higher ones are left out */

typedef struct
{
  gint16 height;    /* sublevels, at the cell's centre */
  gint8 corners[4]; /* sublevels above that; all 0 unless it is a slope */
  gint16 storey;    /* the level of the layer that it lies in, in sublevels */
  guint16 kind;     /* for piena_walk_grid_get_kind_name(); 0 is none */
  gint16 toll;      /* what regions add to its walking cost of 1, in hundredths */
  guint16 next;     /* how far on in its chunk the cell's next higher floor is; 0 for the highest */
  guint8 walk : 3;  /* PienaWalk, but never unset or ground; blocked outside the map */
  guint8 is_slope : 1;
  guint8 is_step : 1;    /* the flat top of an element, such as a bridge */
  guint8 is_indoors : 1; /* a roof, a storey or the ground is over it */
  guint8 is_cellar : 1;  /* it lies below the ground */
  guint8 in_door : 1;    /* a door fills the cell */
  guint8 walls : 4;      /* PienaEdges on which a wall or a locked door of either cell is in the way */
  guint8 doors : 4;      /* PienaEdges on which a door stands, locked or not */
} PienaWalkFloor;

#define PIENA_USUAL_COST 100 /* a walking cost of 1, in hundredths */

/* How many times as long as usual it takes to cross @floor. */
static inline double
piena_walk_floor_get_cost (const PienaWalkFloor *floor)
{
  return (double) (PIENA_USUAL_COST + floor->toll) / PIENA_USUAL_COST;
}

/* Somewhere to stand. */
typedef struct
{
  PienaCell cell;
  int floor; /* from 0 for the cell's lowest */
} PienaPlace;

#define PIENA_PLACE(cell, floor) ((PienaPlace){ (cell), (floor) })

/* Whether both are the same floor of the same cell. */
static inline gboolean
piena_place_equal (PienaPlace a, PienaPlace b)
{
  return piena_cell_equal (a.cell, b.cell) && a.floor == b.floor;
}

/* The cell that shares the edge with the number @edge with @cell. */
static inline PienaCell
piena_cell_across (PienaCell cell, int edge)
{
  return PIENA_CELL (cell.pie + (edge == 1) - (edge == 3), cell.na + (edge == 2) - (edge == 0));
}

/* The next higher floor of the same cell, or NULL. @floor must lie in its chunk. */
static inline const PienaWalkFloor *
piena_walk_floor_above (const PienaWalkFloor *floor)
{
  return floor->next ? floor + floor->next : NULL;
}

/* The floor with the number @n of the cell whose lowest is @lowest, or NULL. */
static inline const PienaWalkFloor *
piena_walk_floor_nth (const PienaWalkFloor *lowest, int n)
{
  for (; lowest && n > 0; n--)
    lowest = piena_walk_floor_above (lowest);
  return lowest;
}

/* The height of @floor in the middle of the edge with the number @edge, in sublevels. */
static inline int
piena_walk_floor_get_edge_height (const PienaWalkFloor *floor, int edge)
{
  return floor->height + (floor->corners[edge] + floor->corners[(edge + 1) % 4]) / 2;
}

/* The number of the floor, of the cell whose lowest is @lowest, that is nearest to @height at @edge. */
int piena_walk_floor_find_nearest (const PienaWalkFloor *lowest, int edge, int height);

/* Whether @to, which lies across @edge, is no more than a step above or below @from at both ends of that
 * edge.
 * @step_height is the map's, in sublevels. */
gboolean piena_walk_floor_meets (const PienaWalkFloor *from, const PienaWalkFloor *to, int edge,
                                 int step_height);

/* Whether a wall or a locked door stands between @from and @to, which lies across @edge. */
gboolean piena_walk_floor_is_walled_off (const PienaWalkFloor *from, const PienaWalkFloor *to, int edge);

/* piena_walk_floor_cross() without its short cut. */
int piena_walk_floor_cross_any (const PienaWalkFloor *here, int floor, const PienaWalkFloor *there, int edge,
                                int step_height);

/* The number of the floor on which a step across @edge ends, or -1 if it cannot be taken. It begins on the
 * floor numbered @floor of the cell whose lowest is @here, and leads to the cell whose lowest is @there.
 * Every step can also be taken back. */
static inline int
piena_walk_floor_cross (const PienaWalkFloor *here, int floor, const PienaWalkFloor *there, int edge,
                        int step_height)
{
  if (here->next | there->next | here->is_slope | there->is_slope | here->walls | there->walls
      | (here->height ^ there->height))
    return piena_walk_floor_cross_any (here, floor, there, edge, step_height);
  return there->walk == PIENA_WALK_BLOCKED ? -1 : 0;
}

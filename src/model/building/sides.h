/* A cell's neighbours, and the places at which a wall can stand. */
#pragma once

#include "model/element.h"

/* How a wall lies. Each edge belongs to the cell in front of it, so that it has one name. */
typedef enum
{
  PIENA_WALL_ALONG_PIE, /* on the cell's north-east edge */
  PIENA_WALL_ALONG_NA,  /* on its north-west edge */
  PIENA_WALL_IN_CELL,   /* it fills the cell */
  PIENA_N_WALL_LIES,
} PienaWallLie;

typedef struct
{
  PienaCell cell;
  PienaWallLie lie;
} PienaWallPlace;

/* The cell that lies @count steps from @cell in @direction, which counts round and round. */
static inline PienaCell
piena_cell_toward (PienaCell cell, int direction, int count)
{
  static const PienaCell steps[] = { { -1, -1 }, { 0, -1 }, { 1, -1 }, { 1, 0 },
                                     { 1, 1 },   { 0, 1 },  { -1, 1 }, { -1, 0 } };

  return PIENA_CELL (cell.pie + count * steps[direction & 7].pie, cell.na + count * steps[direction & 7].na);
}

/* The edge that lies in @direction, which is odd and counts round and round. */
static inline PienaEdges
piena_edge_toward (int direction)
{
  return 1 << ((direction & 7) / 2);
}

/* Drops from a bit for each direction those vertices that lie next to one of its sides. */
static inline guint
piena_faces_simplify (guint faces)
{
  guint sides = faces & 0xaa;

  return faces & ~(sides >> 1 | sides << 1 | sides >> 7);
}

/* The place of the edge of @cell that lies in the odd @direction. */
static inline PienaWallPlace
piena_wall_place_at (PienaCell cell, int direction)
{
  gboolean in_front = direction == PIENA_DIRECTION_SE || direction == PIENA_DIRECTION_SW;

  return (PienaWallPlace){ piena_cell_toward (cell, direction, in_front),
                           direction % 4 == 1 ? PIENA_WALL_ALONG_PIE : PIENA_WALL_ALONG_NA };
}

/* The direction from the cell of an edge's place to the cell behind that edge. */
static inline int
piena_wall_lie_get_back (PienaWallLie lie)
{
  return lie == PIENA_WALL_ALONG_PIE ? PIENA_DIRECTION_NE : PIENA_DIRECTION_NW;
}

/* The direction in which a wall on edges runs. */
static inline int
piena_wall_lie_get_run (PienaWallLie lie)
{
  return lie == PIENA_WALL_ALONG_PIE ? PIENA_DIRECTION_SE : PIENA_DIRECTION_SW;
}

/* The place that lies @count steps further along the same line of edges. */
static inline PienaWallPlace
piena_wall_place_along (PienaWallPlace place, int count)
{
  return (PienaWallPlace){ piena_cell_toward (place.cell, piena_wall_lie_get_run (place.lie), count),
                           place.lie };
}

/* Whether @a and @b are the same place. */
static inline gboolean
piena_wall_place_equal (PienaWallPlace a, PienaWallPlace b)
{
  return a.lie == b.lie && piena_cell_equal (a.cell, b.cell);
}

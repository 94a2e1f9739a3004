/* Physics and navigation in a 2D engine know no height, so the places where one can stand are sorted into
 * flat planes: the ground, each storey, and the decks of bridges. A plane has at most one place in a cell,
 * and a step that leaves it leads into a cell where it has none. So a body that collides with the barriers of
 * its own plane, and changes plane as it enters a cell, walks by the rules of the walk grid.
 *
 * All positions on a plane are lattice positions. A game moves its bodies on the lattice, or on its picture
 * at level 0, and lifts only their sprites by the level of their place. */
#pragma once

#include "export/bake/baked-map.h"
#include "play/world/doors.h"

typedef struct
{
  double storey;      /* the level above the ground of the layers that it begins in */
  int deck;           /* 0 for a storey's own floor; from 1 for what leads over that */
  PienaCells *floors; /* for each of its cells, the `floor` of its PienaPlace plus 1 */
  GArray *shapes;     /* PienaPlaneShape: the collision shapes that are in the way on it */
} PienaPlane;

typedef struct
{
  GArray *outline; /* PienaSpot */
  guint object;    /* the id of the object that has it, or 0 for a tile */
} PienaPlaneShape;

typedef struct
{
  GPtrArray *list;     /* PienaPlane; the first is the ground, even if one can stand nowhere on it */
  PienaWalkGrid *walk; /* that the places belong to: no door is locked, and collision shapes block nothing */
  PienaArea area;      /* the cells that were looked at */
  PienaDoors *doors;   /* private */
} PienaPlanes;

/* Where a step across an edge ends. */
typedef struct
{
  PienaPlace place;
  int plane;  /* its position in the list; -1 if the step cannot be taken */
  guint door; /* the id of the door object that is passed, or 0 */
} PienaPlaneStep;

/* Sorts the places of @baked, which must outlive the result. An infinite map ends around all that it holds.
 * It fails only by being cancelled. */
PienaPlanes *piena_planes_new (const PienaBakedMap *baked, PienaProgress *progress, GError **error);

/* Frees the planes. */
void piena_planes_free (PienaPlanes *self);

/* The position in the list of the plane that holds @place, or -1 if one cannot stand there. */
int piena_planes_find (const PienaPlanes *self, PienaPlace place);

/* Like piena_planes_find(), for the floor of @cell that is nearest to @level. */
int piena_planes_find_at_level (const PienaPlanes *self, PienaCell cell, double level);

/* Takes a step from @from across the edge with the number @edge. */
PienaPlaneStep piena_planes_step (const PienaPlanes *self, PienaPlace from, int edge);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaPlanes, piena_planes_free)

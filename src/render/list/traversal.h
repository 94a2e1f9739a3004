/* The state of one walk of the draw list, shared by list.c, tiles.c, depth.c and horizon.c. */
#pragma once

#include "render/list/draw-list.h"

/* Positions that are this close to a cell's edge do not count as crossing it. */
#define TOUCH 1e-6

typedef struct
{
  const PienaSceneState *scene_state;
  const PienaGrid *grid;
  const PienaQuery *query;
  PienaPieceFunc func;
  gpointer data;

  PienaRect rect;     /* the map pixels between the raster's outermost samples */
  PienaRect wide;     /* and those from which a reduced picture may spill onto it */
  gboolean sketchy;   /* a draft whose samples lie a cell or more apart */
  gboolean levelled;  /* so far out that elevation would not show, and tiles ignore it */
  PienaLevels levels; /* of the ground around the scene layer being walked */
  PienaCursor ground;

  guint start, end; /* the run of scene layers being walked */
  PienaParts part;
  struct _PienaPiles *piles;
} PienaTraversal;

/* Where something stands: the cells that its footprint touches, and the level of its base. */
typedef struct
{
  PienaArea cells;
  double base;
} PienaStand;

/* Passes on the parts of @piece that no hill hides. */
void piena_traversal_emit (PienaTraversal *traversal, const PienaPiece *piece, const PienaStand *stand);

/* Sets `levels` for what shows of a layer with @offset. */
void piena_traversal_survey (PienaTraversal *traversal, PienaPoint offset, PienaRect overhang);

/* Whether a flat thing lies on the ground everywhere, so that nothing can be under it. */
gboolean piena_traversal_is_grounded (PienaTraversal *traversal, const PienaStand *stand);

/* Emits a scene layer's tiles, or if it is sorted by depth only the flat ones, and holds the rest back. */
void piena_traversal_walk_tiles (PienaTraversal *traversal, const PienaSceneLayer *scene_layer);

/* Things are held back in one of two piles, until that is emitted in order. */
typedef enum
{
  PIENA_PILE_PLAIN,
  PIENA_PILE_DEPTH,
} PienaPile;

/* Holds an object back whole, in its layer's own order. */
void piena_traversal_hold_plain (PienaTraversal *traversal, const PienaPiece *piece, const PienaStand *stand);

/* Holds back a tile, object or actor, cut as depth requires. */
void piena_traversal_hold_by_depth (PienaTraversal *traversal, const PienaPiece *piece,
                                    const PienaStand *stand);

void piena_traversal_emit_pile (PienaTraversal *traversal, PienaPile pile);
void piena_traversal_clear_piles (PienaTraversal *traversal);

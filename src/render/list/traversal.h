/* The state of one walk of the draw list, which the modules of this folder share. */
#pragma once

#include "render/list/piece.h"

typedef struct
{
  const PienaSceneState *state;
  const PienaGrid *grid;
  const PienaDrawQuery *query;
  PienaPieceFunc func;
  gpointer data;

  PienaRect rect;         /* the map pixels between the raster's outermost samples */
  PienaRect wide;         /* and those from which a reduced picture may spill onto it */
  gboolean coarse;        /* a draft whose samples lie a cell or more apart */
  gboolean ignores_hills; /* so far out that elevation would not show, and tiles ignore it */
  gboolean sorts_all;     /* all layers go by depth, for characters in a scene that has no such layer */
  PienaLevels levels;     /* of the ground around the scene layer being walked */
  PienaCellCursor ground;

  guint start, end; /* the run of scene layers being walked */
  PienaParts part;
  struct _PienaQueues *queues;
} PienaTraversal;

/* Where something stands: the cells that its footprint touches, and the level of its base. */
typedef struct
{
  PienaArea cells;
  double base;
} PienaFooting;

/* Sets up @traversal, whose `func` and `data` are set and the rest 0, for a walk of @query. */
void piena_traversal_init (PienaTraversal *traversal, const PienaSceneState *state,
                           const PienaDrawQuery *query);

/* Sets `levels` to the range of the ground under what shows of a layer with @offset and @overhang. */
void piena_traversal_find_levels (PienaTraversal *traversal, PienaPoint offset, PienaRect overhang);

/* Whether a flat thing at @footing lies on the ground everywhere, so that nothing can be under it. */
gboolean piena_traversal_is_grounded (PienaTraversal *traversal, const PienaFooting *footing);

/* Whether the display options hide a thing at @footing, whose base is @level above the ground. */
static inline gboolean
piena_traversal_hides (const PienaTraversal *traversal, const PienaFooting *footing, double level)
{
  const PienaInterior *interior = traversal->state->display.interior;

  return footing->base > traversal->state->heights->ceiling
         || (interior && piena_interior_hides (interior, footing->cells, level));
}

/* Whether this walk sorts the standing things of @scene_layer by depth. Unless its map says so, a layer with
 * a blend mode is not: it changes the colour of what is under it, and hides nobody. */
static inline gboolean
piena_traversal_goes_by_depth (const PienaTraversal *traversal, const PienaSceneLayer *scene_layer)
{
  return scene_layer->sort == PIENA_SORT_DEPTH
         || (traversal->sorts_all && scene_layer->blend == CAIRO_OPERATOR_OVER);
}

/* A piece is one entry of the draw list, and a query says which pieces are wanted. */
#pragma once

#include "model/actor.h"
#include "render/index/scene-state.h"
#include "render/list/parts.h"

/* An actor with its picture looked up and put in place. */
typedef struct
{
  const PienaActor *actor;
  const PienaTileArt *tile_art;
  gint64 x, y;        /* the fine position of its top vertex */
  PienaRect ink;      /* map pixels */
  gboolean is_raised; /* it is above the ground, where its depth may not place it rightly */
} PienaPlacedActor;

typedef struct _PienaBody PienaBody;

/* A picture, or the part of one that lies within its clip. */
typedef struct
{
  PienaBlit blit;
  const PienaSceneLayer *scene_layer; /* NULL for an actor */
  const PienaTileArt *tile_art;       /* NULL for an image layer; for a cliff, the tile's above it */
  const PienaObject *object;          /* or NULL */
  const PienaPlacedActor *actor;      /* or NULL */
  PienaCell cell;                     /* the first of its footprint */
  PienaParts part;
  gboolean under_grid, is_cliff;
  guint8 edge;           /* the one of PienaEdges on which it is a wall, or 0 */
  guint8 is_loose;       /* its depth may put it in the wrong place, even among actors on the ground */
  guint8 is_faded;       /* it is the upper part of a lowered wall */
  const PienaBody *body; /* see `wants_bodies`; valid only during the call */
  double depth;          /* for things sorted by depth; see piena_actor_depth() */
} PienaPiece;

typedef void (*PienaPieceFunc) (const PienaPiece *piece, gpointer data);

typedef struct
{
  const PienaRaster *raster; /* pieces that cannot touch it may be left out */
  PienaParts parts;
  const PienaPlacedActor *const *actors; /* left out if no layer goes by depth */
  guint n_actors;
  gboolean draft;  /* speed comes first: what is small beside a sample may be left out */
  gboolean paints; /* all that the function does is draw on `raster`, so the walk may do that itself */

  /* Sorts all that stands by depth, as PIENA_PART_THINGS, in a scene that has no layer sorted so. Without it
   * such a scene is all PIENA_PART_GROUND, in the order of its layers. */
  gboolean for_characters;

  /* Gives a `body` to each piece that is sorted by depth. */
  gboolean wants_bodies;

  /* Cuts walls further where a game's formula for characters needs it. `raster` must hold the whole scene. */
  gboolean for_formula;
} PienaDrawQuery;

/* How many levels above the ground the base of @piece, which is no actor, is. */
static inline double
piena_piece_get_level (const PienaPiece *piece)
{
  return piece->scene_layer->level + (piece->object ? piece->object->z : 0);
}

/* The tile or object that @piece, which is no actor, belongs to. */
static inline PienaHit
piena_piece_get_hit (const PienaPiece *piece)
{
  return (PienaHit){ piece->scene_layer->layer, piece->object ? piece->object->id : 0, piece->cell,
                     piece->tile_art ? piece->tile_art->tile : 0 };
}

/* The draw list: the pieces that make a part of the map's picture, back to front. Painting, picking,
 * animation and cutouts all walk it, so they cannot disagree. */
#pragma once

#include "render/index/scene-state.h"

/* An actor with its picture looked up and put in place. */
typedef struct
{
  const PienaActor *actor;
  const PienaTileArt *tile_art;
  gint64 x, y;   /* the fine position of its top vertex */
  PienaRect ink; /* map pixels */
} PienaPlacedActor;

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
  double depth; /* for things sorted by depth; see piena_actor_depth() */
} PienaPiece;

typedef void (*PienaPieceFunc) (const PienaPiece *piece, gpointer data);

typedef struct
{
  const PienaRaster *raster; /* pieces that cannot touch it may be left out */
  PienaParts parts;
  const PienaPlacedActor *const *actors;
  guint n_actors;
  gboolean draft;  /* speed comes first: what is small beside a sample may be left out */
  gboolean paints; /* all that the function does is draw on `raster`, so the walk may do that itself */
} PienaQuery;

void piena_list_walk (const PienaSceneState *scene_state, const PienaQuery *query, PienaPieceFunc func,
                      gpointer data);

/* The pieces of one actor alone: all of it, or the parts that no hill hides. */
void piena_list_walk_actor (const PienaSceneState *scene_state, const PienaRaster *raster,
                            const PienaPlacedActor *placed, PienaPieceFunc func, gpointer data);

static inline PienaHit
piena_piece_get_hit (const PienaPiece *piece)
{
  return (PienaHit){ piece->scene_layer->layer, piece->object ? piece->object->id : 0, piece->cell,
                     piece->tile_art ? piece->tile_art->tile : 0 };
}

/* The `depth` of what stands on a whole cell of @row, pie + na, and reaches up to the level @top. */
double piena_cell_depth (int row, double top);

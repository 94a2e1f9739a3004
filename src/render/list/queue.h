/* The pieces that wait to be sorted, and the slices that they are cut into. */
#pragma once

#include "render/list/traversal.h"

typedef enum
{
  PIENA_QUEUE_PLAIN,
  PIENA_QUEUE_DEPTH,
} PienaQueue;

typedef struct
{
  PienaPiece piece;
  PienaFooting footing;
  PienaSpot origin; /* of its lattice */
} PienaQueuedPiece;

typedef struct
{
  double depth, column, base;
  gint64 order;
  guint position;
  guint piece;
  int clip;            /* or -1 for the whole picture */
  gint16 drop;         /* map pixels by which the picture is moved down, for the top of a lowered wall */
  guint8 pie, na;      /* its cell, from the origin of the lattice */
  guint8 edge;         /* the one of that cell on which it is a wall, or 0 */
  guint8 is_own : 1;   /* the lattice is its footprint's */
  guint8 is_loose : 1; /* it is no block on a cell of the map, so its depth may put it in the wrong place */
  guint8 is_faded : 1; /* it is the upper part of a lowered wall */
} PienaQueuedSlice;

typedef struct _PienaQueues
{
  GArray *pieces;    /* PienaQueuedPiece */
  GArray *clips;     /* PienaClip */
  GArray *slices[2]; /* PienaQueuedSlice, for each PienaQueue */
} PienaQueues;

/* The piece that @slice is cut from. */
static inline PienaQueuedPiece *
piena_queues_get_piece (const PienaQueues *queues, const PienaQueuedSlice *slice)
{
  return &g_array_index (queues->pieces, PienaQueuedPiece, slice->piece);
}

/* The part of its picture that @slice holds. */
static inline PienaClip
piena_traversal_get_clip (const PienaTraversal *traversal, const PienaQueuedSlice *slice)
{
  return slice->clip < 0 ? piena_clip_all (traversal->grid)
                         : g_array_index (traversal->queues->clips, PienaClip, slice->clip);
}

/* Queues @slice by depth with the part @clip of its picture, unless that is out of view. */
static inline void
piena_traversal_add_slice (PienaTraversal *traversal, PienaQueuedSlice slice, const PienaClip *clip)
{
  if (piena_rect_is_empty (piena_clip_rect (clip, traversal->rect)))
    return;
  slice.clip = (int) traversal->queues->clips->len;
  g_array_append_vals (traversal->queues->clips, clip, 1);
  g_array_append_val (traversal->queues->slices[PIENA_QUEUE_DEPTH], slice);
}

/* Where the footprint of @piece, which is no actor, begins. */
static inline PienaSpot
piena_piece_get_spot (const PienaPiece *piece)
{
  return piece->object ? piece->object->at : piena_cell_spot (piece->cell);
}

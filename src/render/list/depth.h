/* Queues pieces and emits them in order. For depth order, in which each pixel shows the nearest box, a
 * picture is cut into one slice for each cell at which a view ray can enter its box; such slices sort by one
 * number, with no cycles. */
#pragma once

#include "render/list/traversal.h"

typedef enum
{
  PIENA_QUEUE_PLAIN,
  PIENA_QUEUE_DEPTH,
} PienaQueue;

/* Queues an object whole, to be emitted in its layer's own order. */
void piena_traversal_queue_plain (PienaTraversal *traversal, const PienaPiece *piece,
                                  const PienaFooting *footing);

/* Queues the slices of a tile, object or actor, to be emitted in depth order. */
void piena_traversal_queue_by_depth (PienaTraversal *traversal, const PienaPiece *piece,
                                     const PienaFooting *footing);

/* Sorts @queue, emits its pieces and empties it. */
void piena_traversal_emit_queue (PienaTraversal *traversal, PienaQueue queue);

/* Frees both queues at the end of a walk. */
void piena_traversal_free_queues (PienaTraversal *traversal);

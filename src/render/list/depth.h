/* Queues pieces and emits them in order. For depth order, in which each pixel shows the nearest box, pictures
 * are cut into slices (slicing.h), sorted by one number, and corrected where that is not enough (overlap.h).
 */
#pragma once

#include "render/list/queue.h"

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

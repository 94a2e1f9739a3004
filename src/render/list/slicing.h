/* Cuts a picture into one slice for each cell at which a view ray can enter its box, and gives each slice its
 * depth. */
#pragma once

#include "render/list/body.h"
#include "render/list/queue.h"

/* Queues the slices of the tile or object that @slice stands for. */
void piena_traversal_cut (PienaTraversal *traversal, PienaQueuedSlice slice);

/* Whether @slice of the tile or object @queued fills a cell of its own footprint, up to some height. */
gboolean piena_slice_is_block (const PienaQueuedPiece *queued, const PienaQueuedSlice *slice);

/* Sets up @body for @slice. */
void piena_traversal_get_body (const PienaTraversal *traversal, const PienaQueuedSlice *slice,
                               PienaBody *body);

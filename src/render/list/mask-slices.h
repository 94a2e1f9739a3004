/* Cuts masks into slices along their base. */
#pragma once

#include "render/list/body.h"
#include "render/list/queue.h"

/* Queues the strips of the mask that @slice stands for. */
void piena_traversal_cut_mask (PienaTraversal *traversal, PienaQueuedSlice slice);

/* The space that @slice of the mask @queued stands for. */
PienaBox piena_mask_slice_get_box (const PienaQueuedPiece *queued, const PienaQueuedSlice *slice);

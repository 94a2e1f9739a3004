/* Cuts walls that stand on edges into slices, and lowers the walls in front of a room. */
#pragma once

#include "render/list/body.h"
#include "render/list/queue.h"

/* Queues a slice for each edge on which the piece of @slice is a wall. */
void piena_traversal_cut_wall (PienaTraversal *traversal, PienaQueuedSlice slice);

/* Sets up the boxes of @body for @slice, which is on an edge, and narrows its outline. */
void piena_traversal_get_wall_body (const PienaTraversal *traversal, const PienaQueuedSlice *slice,
                                    PienaBody *body);

/* The depth of @slice of @wall, or of its part above @level, among actors on that level. */
double piena_wall_get_depth (const PienaQueuedPiece *wall, const PienaQueuedSlice *slice, int level);

/* The cells that @slice of @wall stands on, which are fewer than its footprint's. */
PienaArea piena_wall_get_cells (const PienaQueuedPiece *wall, const PienaQueuedSlice *slice);

/* Parts the queued slices from @first on, which show one wall, into a stub and a faded rest where they stand
 * in front of the room of @interior. */
void piena_traversal_lower_wall (PienaTraversal *traversal, guint first, const PienaInterior *interior);

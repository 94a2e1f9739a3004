/* A game sorts its characters by one formula, and cannot cut them as overlap.h does. One depth for a thin
 * wall serves those who walk on its own level. Beside stairs it takes more, so walls there are cut further.
 */
#pragma once

#include "render/list/queue.h"

/* Gives new depths to parts of the walls in PIENA_QUEUE_DEPTH, which is in its final order and must hold the
 * whole scene. Each pixel keeps the order of its slices. */
void piena_traversal_fit_walls_to_stairs (PienaTraversal *traversal);

/* Walks a tile layer by screen rows, each from left to right, as Tiled does. */
#pragma once

#include "render/list/traversal.h"

/* Emits the tiles and cliffs of @scene_layer. If it goes by depth, the tiles that stand are queued instead.
 */
void piena_traversal_walk_tiles (PienaTraversal *traversal, const PienaSceneLayer *scene_layer);

/* Keeps a scene's state in step with its map, and works out which pixels a change can touch. */
#pragma once

#include "render/index/scene-state.h"

/* Takes in a @change of the map, and adds to @damage the PienaRects of map pixels that look different. FALSE
 * if any pixel may. */
gboolean piena_scene_state_follow (PienaSceneState *state, const PienaChange *change, GArray *damage);

/* Makes the pieces of objects and actors. */
#pragma once

#include "render/list/traversal.h"

/* Emits the pictures of an object layer. If it goes by depth, those that stand are queued instead. */
void piena_traversal_walk_objects (PienaTraversal *traversal, const PienaSceneLayer *scene_layer);

typedef void (*PienaPassFunc) (PienaTraversal *traversal, const PienaPiece *piece,
                               const PienaFooting *footing);

/* Makes the piece of an actor and gives it to @pass, which queues or emits it. */
void piena_traversal_pass_actor (PienaTraversal *traversal, const PienaPlacedActor *placed,
                                 PienaPassFunc pass);

/* What the characters of a world look like at the moment. */
#pragma once

#include "model/actor.h"
#include "play/world/world.h"

/* Replaces the PienaActors in @actors with those in and around @visible, in map pixels; the player is always
 * among them, and last. @milliseconds drives elements that are animated but have no directions. */
void piena_world_pose (PienaWorld *world, PienaRect visible, gint64 milliseconds, GArray *actors);

/* The frame of @element for one who faces that way and has @walked so many cells; NULL if it has no
 * directions. Sets @mirrored if the frame must be flipped. */
const PienaFrame *piena_element_get_pose (const PienaElement *element, PienaDirection facing, double walked,
                                          gboolean *mirrored);

/* The PienaFrames of @element for one who faces that way; NULL if it has no directions. A direction that it
 * lacks is taken from the other side, which sets @mirrored, or else is the nearest. */
const GArray *piena_element_get_walk (const PienaElement *element, PienaDirection facing, gboolean *mirrored);

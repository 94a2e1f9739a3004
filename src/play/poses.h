/* What the characters of a world look like at the moment. */
#pragma once

#include "model/actor.h"
#include "play/world.h"

/* Replaces the PienaActors in @actors with those in and around @visible, in map pixels; the player is always
 * among them, and last. @milliseconds drives elements that are animated but have no directions. */
void piena_world_pose (PienaWorld *world, PienaRect visible, gint64 milliseconds, GArray *actors);

/* The frame for one who faces that way and has @walked so many cells, or NULL if the element has no
 * directions. One that it lacks is mirrored from the other side, which *@mirrored tells, or else the nearest.
 */
const PienaFrame *piena_element_get_pose (const PienaElement *element, PienaDirection facing, double walked,
                                          gboolean *mirrored);

/* All the PienaFrames that it chooses from. */
const GArray *piena_element_get_walk (const PienaElement *element, PienaDirection facing, gboolean *mirrored);

/* Finds interactive things that the player cannot get to. */
#pragma once

#include "play/check/problem.h"
#include "play/index/object-index.h"
#include "play/walk/regions.h"

/* Adds to @problems an error for each interactive thing that cannot be reached from any spawn or any of the
 * PienaPlaces in @arrivals, on foot, by the map's own teleports, or through doors that can be unlocked on the
 * way. Adds a warning instead if there are such things but no spawn. */
void piena_check_reach (const PienaObjectIndex *object_index, const PienaRegions *regions,
                        const GArray *arrivals, GPtrArray *problems);

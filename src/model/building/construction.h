/* Keeps the walls and roofs of a map's buildings, which are parts (derived.h), as their plans ask.
 *
 * A building's parts have no overrides. One that the user removes leaves a gap, and one that is given a name
 * or data becomes the user's own. */
#pragma once

#include "model/setters.h"

/* Makes the parts of buildings what their plans ask for, as far as a change within @changed can matter.
 * @removed has the parts, as PienaObjects, that the user has removed, or is NULL; one without a tile is known
 * only by its owner and key. */
void piena_map_build_parts (const PienaMapChanger *changer, PienaArea changed, const GPtrArray *removed);

/* The cells in which a change to @object, which may be NULL, can change what buildings derive. Mostly none.
 */
PienaArea piena_map_find_building_change (PienaMap *map, const PienaObject *object);

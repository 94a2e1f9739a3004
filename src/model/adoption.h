/* Finding the elements of one map in another, and adding those that it lacks. */
#pragma once

#include "model/setters.h"

/* The tile of the changer's map that shows what @tile shows in @source, with the same flips; 0 if no palette
 * can be added. A shared palette that the map lacks is added. Any other new element goes inside the map,
 * never into a file that maps share. @known is a table, empty at first, that remembers the answers for
 * @source. */
PienaTile piena_map_adopt_tile (const PienaMapChanger *changer, PienaMap *source, PienaTile tile,
                                GHashTable *known);

/* Replaces the tiles of @building likewise, and brings all the pieces of its sets along. */
void piena_map_adopt_building (const PienaMapChanger *changer, PienaMap *source, PienaBuilding *building,
                               GHashTable *known);

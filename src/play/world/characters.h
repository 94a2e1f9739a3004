/* Who plays whom: which element the player looks like, and which objects come to life as NPCs. */
#pragma once

#include "play/world/crowd.h"

/* Lists the PienaTiles of the elements of @map that have walking directions. Free the array. */
GArray *piena_map_list_characters (PienaMap *map);

/* What the player looks like: the character on the first spawn, else the first in the palettes, else 0. */
PienaTile piena_object_index_choose_player (const PienaObjectIndex *object_index);

/* Adds the NPCs of the indexed map to @crowd, and removes them and the characters on spawns from @scenery, a
 * copy of that map. Returns the PienaTiles that others than the player may look like; free the array. */
GArray *piena_characters_bring_to_life (const PienaObjectIndex *object_index, PienaMap *scenery,
                                        PienaCrowd *crowd);

/* What the conditions of a map's rules can ask for, and how people know it. */
#pragma once

#include "model/map.h"
#include "model/rule.h"

/* The PienaMatches that make sense in @map: its terrains, kinds, regions and tags, the elements among the
 * PienaTiles @chosen, and those that any map has. Free the array. */
GArray *piena_map_list_matches (PienaMap *map, const GArray *chosen);

/* A translated name for @match, such as "Kind: road". Free it. */
char *piena_match_dup_label (const PienaMatch *match, PienaMap *map);

/* The shortest translated name for @match, such as "road". Free it. */
char *piena_match_dup_name (const PienaMatch *match, PienaMap *map);

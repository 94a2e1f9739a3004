/* Finds maps and objects by a few letters of their names. */
#pragma once

#include "project/project-map.h"

/* It owns its members. */
typedef struct
{
  PienaProjectMap *map;
  PienaSummary *summary;            /* that holds `object`, or NULL */
  const PienaSummaryObject *object; /* NULL if the map itself was found */
  int score;
} PienaSearchHit;

/* Lists the best PienaSearchHits for @query, at most @limit and the best first, among @maps, a list of
 * PienaProjectMaps. The letters of each word must come in their order, but may have others between them;
 * case, accents and width do not count. Maps are found by their path, even before they are read. Objects are
 * found by their name or class, and further words may name their map. An empty query gives the maps. Free the
 * array. */
GArray *piena_search_maps (GListModel *maps, const char *query, guint limit);

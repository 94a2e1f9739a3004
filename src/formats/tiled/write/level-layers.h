/* Tiled has no elevation, but it can shift a layer. So a layer on hills is split into one for each level. */
#pragma once

#include "model/map.h"

/* The tiles of one layer at one level, or the cliffs that rise from that level to the next. */
typedef struct
{
  int level;
  gboolean is_cliffs;
  PienaCells *cells;
  GArray *cliff_ids; /* guint: the elements in a layer of cliffs, by rising id; else empty */
} PienaLevelLayer;

/* Returns the PienaLevelLayers of a tile layer, bottom first, as an array to free; NULL if all its tiles lie
 * at level 0. Sets *@lacks_cliffs if Piena shades cliffs that have no element. */
GArray *piena_tiled_split_by_level (PienaMap *map, PienaLayer *layer, gboolean *lacks_cliffs);

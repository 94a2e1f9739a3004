/* Piena draws cliffs from the elevation, so the layers of cliffs in a file say nothing, unless something else
 * was painted on them in Tiled. */
#pragma once

#include "model/map.h"

/* The cells of one such layer. */
typedef struct
{
  PienaLayer *layer; /* the tile layer whose cliffs it shows */
  int level;
  PienaCells *cells; /* owned */
  GArray *ids;       /* owned; guint: the elements that Piena drew there, or NULL */
} PienaCliffLayer;

/* Makes an object, at the level where Tiled showed it, of each tile in the PienaCliffLayers @cliffs that is
 * not a cliff of Piena's. The objects get a layer above their tile layer. Call it once the map has all its
 * other objects. */
void piena_tiled_keep_painted_cliffs (PienaMap *map, const GArray *cliffs);

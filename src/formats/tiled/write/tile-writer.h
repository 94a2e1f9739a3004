/* Writes the tiles of a planned tileset. */
#pragma once

#include "formats/tiled/write/tileset-plan.h"

/* One tileset while it is written. */
typedef struct
{
  PienaTree *tree;
  PienaNode *node;
  const PienaTilesetPlan *plan;
  const PienaPlannedTileset *tileset;
  gboolean is_main; /* it holds the palette's name, properties and terrain sets */
} PienaTilesetWriter;

/* Adds the records of the tileset's tiles to its own, in the palette's order. */
void piena_tiled_write_tiles (const PienaTilesetWriter *writer);

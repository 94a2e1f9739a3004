/* Measures the chunks of a tile layer, and makes the tile arts of their tiles on the way. */
#pragma once

#include "render/art/tile-art.h"
#include "render/index/heights.h"

#define PIENA_CHUNK_METER_SLOTS 1024

/* Both ends are included. */
typedef struct
{
  int left, top, right, bottom;
} PienaPictureBounds;

/* Measures chunks of one layer, which must not change meanwhile. Set the first three members, and the rest to
 * 0. */
typedef struct
{
  PienaTileArtTable *tile_arts;
  const PienaHeights *heights;
  PienaPoint offset; /* the layer's */

  PienaRect overhang; /* from a cell's top vertex, around the picture of every tile met so far */
  int reach;          /* the longest footprint among them */

  /* Private. */
  PienaTile noted[PIENA_CHUNK_METER_SLOTS]; /* tiles that `overhang` allows for */
  const PienaTileArt *usual;                /* the first one met */
  PienaTile alike[PIENA_CHUNK_METER_SLOTS]; /* tiles with the same box as that */
  const PienaChunk *last; /* the last chunk that held only those, and its columns and rows */
  PienaPictureBounds last_extent;
} PienaChunkMeter;

/* The map pixels around all that @chunk draws, cliffs included; @first is its first cell. */
PienaRect piena_chunk_meter_measure (PienaChunkMeter *self, const PienaChunk *chunk, PienaCell first);

/* Measures the chunks of a tile layer, and makes the tile arts of their tiles on the way. */
#pragma once

#include "render/index/scene-layer.h"

#define PIENA_CHUNK_BOUNDS_SLOTS 1024

/* Both ends are included. */
typedef struct
{
  int left, top, right, bottom;
} PienaPictureBounds;

/* Set `scene layer`, and the rest to 0. The layer must not change while it is in use. */
typedef struct
{
  PienaSceneLayer *scene_layer;
  PienaTile noted[PIENA_CHUNK_BOUNDS_SLOTS]; /* tiles that the scene layer's overhang allows for */
  const PienaTileArt *usual;                 /* the first one met */
  PienaTile alike[PIENA_CHUNK_BOUNDS_SLOTS]; /* tiles with the same box as that */
  const PienaChunk *last; /* the last chunk that held only those, and its columns and rows */
  PienaPictureBounds last_extent;
} PienaChunkBounds;

/* The map pixels around all that @chunk draws, cliffs included; @first is its first cell. It widens the
 * scene layer's `overhang` and `reach` as needed. */
PienaRect piena_measure_chunk (PienaChunkBounds *survey, const PienaChunk *chunk, PienaCell first);

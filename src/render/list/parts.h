/* What the draw list tells code outside the renderer about the things in it. */
#pragma once

#include "model/layer.h"

/* What shows at a pixel. */
typedef struct
{
  PienaLayer *layer;
  guint object;   /* its id, or 0 for a tile */
  PienaCell cell; /* the tile's, or piena_object_get_cell() of the object */
  PienaTile tile;
} PienaHit;

/* The three parts of a scene's picture, for games that draw characters between them. */
typedef enum
{
  PIENA_PART_GROUND = 1 << 0,   /* under every character: lower layers, flat things, cliffs */
  PIENA_PART_THINGS = 1 << 1,   /* what characters walk among */
  PIENA_PART_OVERHEAD = 1 << 2, /* the layers above those */
  PIENA_PART_ALL = PIENA_PART_GROUND | PIENA_PART_THINGS | PIENA_PART_OVERHEAD,
} PienaParts;

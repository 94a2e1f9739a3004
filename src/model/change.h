/* What has changed in a map since it was last flushed. */
#pragma once

#include "model/object.h"

typedef enum
{
  PIENA_CHANGE_CELLS = 1 << 0,        /* of tile and walk layers; see `areas` */
  PIENA_CHANGE_ELEVATION = 1 << 1,    /* see `areas` */
  PIENA_CHANGE_OBJECTS = 1 << 2,      /* see `objects` */
  PIENA_CHANGE_LAYERS = 1 << 3,       /* added, removed or moved, with all that they hold */
  PIENA_CHANGE_LAYER_INFO = 1 << 4,   /* of any layer */
  PIENA_CHANGE_PALETTES = 1 << 5,     /* added or removed, with their elements */
  PIENA_CHANGE_PALETTE_INFO = 1 << 6, /* of any palette */
  PIENA_CHANGE_ELEMENTS = 1 << 7,     /* see `elements` */
  PIENA_CHANGE_MAP_INFO = 1 << 8,
  PIENA_CHANGE_GRID = 1 << 9,         /* or the scale of characters; comes with PIENA_CHANGE_MAP_INFO */
  PIENA_CHANGE_DEFINITIONS = 1 << 10, /* of its project; comes with PIENA_CHANGE_MAP_INFO */
} PienaChangeFlags;

typedef struct
{
  guint layer;    /* its id, or 0 for elevation */
  PienaArea area; /* within one chunk */
} PienaAreaChange;

typedef struct
{
  PienaObject *before, *after; /* NULL where it did not exist */
} PienaObjectChange;

typedef struct
{
  PienaChangeFlags flags;
  GArray *areas;    /* PienaAreaChange */
  GArray *objects;  /* PienaObjectChange, in order; an object may come more than once */
  GArray *elements; /* PienaTile: added, removed or replaced */
} PienaChange;

/* What a square of the static picture puts in front of a character, so that characters can be drawn into it
 * without drawing any of the scenery again.
 *
 * The pieces that can cover a character are numbered from 1 in drawing order. Each pixel knows the number of
 * its frontmost opaque piece, which hides all characters before it. Translucent pixels above that, such as
 * shadows and soft edges, are kept apart, to be blended again in their place among the characters. So the
 * result is exactly that of a fresh draw. */
#pragma once

#include "render/crowd/packed-sprite.h"
#include "render/list/body.h"
#include "render/list/draw-list.h"

#define PIENA_OCCLUSION_SIZE 128 /* map pixels a side */

#define PIENA_RUNS_ACROSS (PIENA_OCCLUSION_SIZE / PIENA_RUN)
#define PIENA_OCCLUSION_BLOCK_HEIGHT 8 /* a block is one run wide */

typedef guint32 PienaRun __attribute__ ((vector_size (4 * PIENA_RUN), aligned (4), may_alias));

/* Scattered runs. A place is PIENA_RUNS_ACROSS * row + the run's position in the row. */
typedef struct
{
  GArray *places; /* guint16 */
  GArray *pixels; /* PienaRun */
} PienaRunList;

/* A piece that can cover a character. */
typedef struct
{
  double depth;
  guint first_run, n_runs;
} PienaOccluder;

/* The space that an occluder stands for. */
typedef struct
{
  PienaRect rect; /* around its pixels */
  double depth;
  PienaBody body;
} PienaOccluderBody;

typedef struct
{
  int left, top;
  int highest;         /* of the ground that shows */
  PienaPixels picture; /* the square without characters */
  GArray *occluders;   /* the piece with the number n is at n - 1 */
  GArray *bodies;      /* PienaOccluderBody, those of loose pieces first */
  guint n_loose;
  PienaRunList translucent; /* the translucent pixels that show, piece by piece */
  PienaRunList beneath;     /* the picture without those, wherever there are any */

  /* For each pixel, the number of the frontmost piece that is opaque there, or 0. */
  guint16 opaque[PIENA_RUNS_ACROSS][PIENA_OCCLUSION_SIZE][PIENA_RUN];

  /* For each block, the number of the frontmost piece that shows in it. */
  guint16 front[PIENA_OCCLUSION_SIZE / PIENA_OCCLUSION_BLOCK_HEIGHT][PIENA_RUNS_ACROSS];
} PienaOcclusionTile;

/* Makes the tile for the square whose corner is the map pixel @left, @top. No layer may have a blend mode,
 * and @background must be opaque unless one is sorted by depth. */
PienaOcclusionTile *piena_occlusion_tile_new (const PienaSceneState *state, int left, int top,
                                              guint32 background);

/* Frees the tile and its pixels. */
void piena_occlusion_tile_free (PienaOcclusionTile *self);

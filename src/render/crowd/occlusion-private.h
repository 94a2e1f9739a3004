/* Shared by the making of a occlusion and its use. */
#pragma once

#include "render/crowd/occlusion-tile.h"

#define RUNS_ACROSS (PIENA_OCCLUSION_SIZE / PIENA_RUN)
#define BLOCK_HEIGHT 8 /* a block is one run wide */

typedef guint32 Run __attribute__ ((vector_size (4 * PIENA_RUN), aligned (4), may_alias));

/* Scattered runs. A place is RUNS_ACROSS * row + the run's position in the row. */
typedef struct
{
  GArray *places; /* guint16 */
  GArray *pixels; /* Run */
} Runs;

typedef struct
{
  double depth;
  guint first_film, n_films;
} Cover;

struct _PienaOcclusion
{
  int left, top;
  int highest; /* of the ground that shows */
  PienaPixels picture;
  GArray *covers; /* the piece with the number n is at n - 1 */
  Runs films;     /* the translucent pixels that show, piece by piece */
  Runs beneath;   /* the picture without any film, wherever there is one */
  guint16 opaque[RUNS_ACROSS][PIENA_OCCLUSION_SIZE][PIENA_RUN]; /* the frontmost such piece's number, or 0 */
  guint16 front[PIENA_OCCLUSION_SIZE / BLOCK_HEIGHT][RUNS_ACROSS]; /* of any piece that shows in the block */
};

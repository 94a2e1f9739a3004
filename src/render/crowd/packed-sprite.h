/* Characters' pictures in the form in which a crowd is blended quickest. */
#pragma once

#include "render/art/tile-art.h"

/* Pixels are blended in runs of this many, which start at its multiples. */
#define PIENA_RUN 8

/* A sprite packed for blending, so that a crowd's pictures stay in the processor's cache: what shows of each
 * row, one after the other, with enough clear pixels between them that no run needs cutting short. */
typedef struct
{
  struct
  {
    guint16 start, end;
    int origin; /* where in `pixels` the row's column 0 would be */
  } * rows;     /* of the sprite's ink */
  PienaRect ink;
  guint32 *pixels;
  int n_pixels;
  cairo_surface_t *owner; /* of the sprite, which it keeps alive */
} PienaPackedSprite;

/* Packs the picture of @tile_frame, which needs no scaling. */
PienaPackedSprite *piena_packed_sprite_new (const PienaTileFrame *tile_frame);

/* Frees @packed and lets go of its sprite. */
void piena_packed_sprite_free (PienaPackedSprite *packed);

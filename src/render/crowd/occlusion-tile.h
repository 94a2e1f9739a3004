/* What a square of the static picture puts in front of a character, so that characters can be drawn into it
 * without drawing any of the scenery again.
 *
 * The pieces that can cover a character are numbered from 1 in drawing order. Each pixel knows the number of
 * its frontmost opaque piece, which hides all characters before it. Translucent pixels above that, such as
 * shadows and soft edges, are kept apart, to be blended again in their place among the characters. So the
 * result is exactly that of a fresh draw. */
#pragma once

#include "render/list/draw-list.h"

#define PIENA_OCCLUSION_SIZE 128 /* map pixels a side */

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
} PienaStencil;

PienaStencil *piena_stencil_new (const PienaPose *pose);
void piena_stencil_free (PienaStencil *stencil);

/* An actor, with what orders it among others. */
typedef struct
{
  double depth, column;
  PienaRect ink; /* this and the next repeat what `placed` leads to, which is far away in memory */
  float level;
  const PienaStencil *stencil; /* NULL if its picture must be scaled or faded */
  const PienaPlacedActor *placed;
} PienaOcclusionActor;

typedef struct _PienaOcclusion PienaOcclusion;

/* For the square whose corner is the map pixel @left, @top. No layer may have a blend mode. */
PienaOcclusion *piena_occlusion_new (const PienaSceneState *scene_state, int left, int top,
                                     guint32 background);
void piena_occlusion_free (PienaOcclusion *self);

/* The square without characters. */
const PienaPixels *piena_occlusion_get_picture (const PienaOcclusion *self);

/* Adds @actors, which it sorts, to @pixels, which show that picture. It leaves out silhouettes. FALSE, with
 * nothing drawn, in the rare case that depth alone does not settle the order. */
gboolean piena_occlusion_add_actors (const PienaOcclusion *self, const PienaSceneState *scene_state,
                                     const PienaPixels *pixels, const PienaOcclusionActor **actors,
                                     guint n_actors);

/* Convex parts of the map, along which pictures are cut. */
#pragma once

#include "base/grid.h"

#include <math.h>

/* A part of the map that is bounded by upright lines, level lines and lines along the two axes. With m the
 * cell's `slope`, it holds the pixels whose centres have x, y, u = y + m x and v = y - m x within these
 * ranges. Two clips that name the same line share no pixel and leave none out. `y0` and `y1` are whole. */
typedef struct
{
  union
  {
    struct
    {
      double x0, x1, u0, u1, v0, v1, y0, y1;
    };
    double bounds[8];
  };
  double slope;
} PienaClip;

/* The clip that holds every pixel. */
static inline PienaClip
piena_clip_all (const PienaGrid *grid)
{
  return (PienaClip){
    .bounds = { -INFINITY, INFINITY, -INFINITY, INFINITY, -INFINITY, INFINITY, -INFINITY, INFINITY },
    .slope = (double) grid->cell_height / grid->cell_width,
  };
}

/* The rectangle around the pixels of @rect that @clip holds. */
PienaRect piena_clip_rect (const PienaClip *clip, PienaRect rect);

/* The clip moved by @offset. */
PienaClip piena_clip_move (const PienaClip *clip, PienaPoint offset);

/* The pixels that both clips hold. */
PienaClip piena_clip_intersect (const PienaClip *a, const PienaClip *b);

/* The pixels of @rect that @clip holds. */
PienaClip piena_clip_intersect_rect (const PienaClip *clip, PienaRect rect);

/* Whether @clip has no area. One that has may still be too thin to hold a pixel. */
gboolean piena_clip_is_empty (const PienaClip *clip);

/* Appends to @parts, an array of PienaClips, disjoint clips that hold what @clip holds and @hole does not. It
 * leaves out those that lie outside @rect. */
void piena_clip_subtract (PienaClip clip, const PienaClip *hole, PienaRect rect, GArray *parts);

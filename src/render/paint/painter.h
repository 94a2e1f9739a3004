/* Turns the draw list into the pixels of a view. */
#pragma once

#include "render/list/draw-list.h"
#include "render/raster/view.h"

typedef struct
{
  PienaParts parts;
  guint32 background; /* opaque, or 0 */
  gboolean draft;     /* one sample a pixel, and no grid or shapes; the scale must be 1 / 2^n */
  const PienaPlacedActor *actors;
  guint n_actors;
  gboolean for_characters; /* as in a PienaDrawQuery; for painting `parts` apart */
} PienaPaintOptions;

/* Replaces @pixels, which have the size of @view, with its picture, on the calling thread. */
void piena_paint (const PienaSceneState *state, const PienaPixels *pixels, const PienaView *view,
                  const PienaPaintOptions *options);

/* Replaces the PienaRects @rects of @pixels, which do not overlap, with the picture of @view, on all cores.
 * With no
 * @rects it replaces all pixels. */
void piena_paint_in_parallel (const PienaSceneState *state, const PienaPixels *pixels, const PienaView *view,
                              const PienaPaintOptions *options, const GArray *rects);

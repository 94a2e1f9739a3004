/* Turns the draw list into the pixels of a view. */
#pragma once

#include "render/list/draw-list.h"

typedef struct
{
  PienaParts parts;
  guint32 background; /* opaque, or 0 */
  gboolean draft;     /* one sample a pixel, and no grid or figures; the scale must be 1 / 2^n */
  const PienaPlacedActor *actors;
  guint n_actors;
} PienaPaintOptions;

/* Replaces @pixels, which have the view's size, on the calling thread. */
void piena_paint (const PienaSceneState *scene_state, const PienaPixels *pixels, const PienaView *view,
                  const PienaPaintOptions *options);

/* Replaces @rects of them, which do not overlap, on all cores. With no @rects it replaces all. */
void piena_paint_in_parallel (const PienaSceneState *scene_state, const PienaPixels *pixels,
                              const PienaView *view, const PienaPaintOptions *options, const GArray *rects);

/* The view that shows @rect of another's pixels. */
static inline PienaView
piena_view_crop (const PienaView *view, PienaRect rect)
{
  return (PienaView){ view->left + rect.x, view->top + rect.y, rect.width, rect.height, view->scale };
}

/* The view's pixels that a change within @rect of the map can touch. */
PienaRect piena_view_get_damage (const PienaView *view, PienaRect rect);

/* The map pixels that it shows, and those within @margin of its own pixels. */
PienaRect piena_view_get_rect (const PienaView *view, int margin);

/* In a view's pixels: how far scaling and the lines of figures can spread beyond a box. */
#define PIENA_SPREAD 4

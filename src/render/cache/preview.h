/* A small, quickly painted picture of the map, which shows enlarged while the sharp tiles are being painted.
 */
#pragma once

#include "render/index/scene-state.h"
#include "render/raster/view.h"

/* All 0 is an empty one. */
typedef struct
{
  PienaView view;
  cairo_surface_t *surface;
} PienaPreview;

/* Paints @preview anew unless it already covers @part of the view @whole. */
void piena_preview_cover (PienaPreview *preview, const PienaSceneState *state, const PienaView *whole,
                          PienaRect part, guint32 background);

/* Frees the pixels of @preview, and leaves it empty. */
void piena_preview_clear (PienaPreview *preview);

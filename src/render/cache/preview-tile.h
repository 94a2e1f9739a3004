/* Coarse pictures that show while the sharp ones are being drawn. */
#pragma once

#include "render/index/scene-state.h"

/* A small picture of the map. All 0 is an empty one. */
typedef struct
{
  PienaView view;
  PienaPixels pixels;
} PienaPreviewTile;

/* Draws it anew unless it already covers @part of the view @whole. */
void piena_preview_tile_cover (PienaPreviewTile *draft, const PienaSceneState *scene_state,
                               const PienaView *whole, PienaRect part, guint32 background);
void piena_preview_tile_clear (PienaPreviewTile *draft);

/* The view at @scale that has a pixel for every pixel of @view. */
PienaView piena_view_rescale (const PienaView *view, double scale);

/* Sets the pixels of @to whose centres @from shows. */
void piena_stretch (const PienaPixels *to, const PienaView *to_view, const PienaPixels *from,
                    const PienaView *from_view);

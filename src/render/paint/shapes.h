/* Draws objects without a picture: hotspots, markers, shapes and text. They lie over the map, with lines that
 * keep their width at every zoom. */
#pragma once

#include "render/index/scene-state.h"
#include "render/raster/view.h"

/* Black or white, whichever is easier to read on @colour. All are 0xRRGGBB, and alpha is ignored. */
static inline guint32
piena_colour_get_contrasting (guint32 colour)
{
  return 3 * (colour >> 16 & 0xff) + 6 * (colour >> 8 & 0xff) + (colour & 0xff) > 1400 ? 0x000000 : 0xffffff;
}

/* Draws all the shapes that show in @view over @pixels, which have its size. */
void piena_shapes_draw (const PienaSceneState *state, const PienaPixels *pixels, const PienaView *view);

/* Draws objects without a picture: hotspots, markers, shapes and text. They lie over the map, with lines that
 * keep their width at every zoom. */
#pragma once

#include "render/index/scene-state.h"
#include "render/raster/view.h"

/* Draws all the shapes that show in @view over @pixels, which have its size. */
void piena_shapes_draw (const PienaSceneState *state, const PienaPixels *pixels, const PienaView *view);

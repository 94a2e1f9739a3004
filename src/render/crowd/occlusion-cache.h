/* The occlusion cache of a scene, kept for the squares that were lately in view. */
#pragma once

#include "render/paint/painter.h"

/* Replaces @pixels with the scene and the actors of @options, without silhouettes. FALSE, with nothing drawn,
 * if occlusion cache do not suit the view or the scene. */
gboolean piena_occlusion_cache_paint (PienaScene *scene, const PienaPixels *pixels, const PienaView *view,
                                      const PienaPaintOptions *options);

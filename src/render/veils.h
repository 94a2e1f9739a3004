/* The veils of a scene, kept for the squares in which characters have lately been. */
#pragma once

#include "render/painter.h"

/* Adds the actors of @options, without silhouettes, to @pixels, which show the scene without them. FALSE,
 * with nothing drawn, if veils do not suit the view or the scene. */
gboolean piena_veils_add_actors (PienaScene *scene, const PienaPixels *pixels, const PienaView *view,
                                 const PienaPaintOptions *options);

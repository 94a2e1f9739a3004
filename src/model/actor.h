/* A character at one moment: play makes them, and render/crowd/actors.h draws them. */
#pragma once

#include "model/palette.h"

typedef struct
{
  const PienaElement *element; /* need not be in the map */
  const PienaFrame *frame;     /* one of its `frames` or `directions`, or NULL for its own picture */
  PienaPalette *palette;       /* where a frame's `element` is looked up; may be NULL */
  PienaTile flips;
  PienaSpot feet;     /* the centre of its cell lands here */
  double level;       /* of the feet; it may have a fraction during a step */
  double opacity;     /* 0 leaves only the silhouette */
  guint32 silhouette; /* the colour, with alpha, in which its hidden parts show; 0 for none. It is costly. */
} PienaActor;

/* When the frames of an animation change: an array of their durations, as ints in milliseconds. A timeline
 * loops, unless it ends with 0. */
#pragma once

#include "export/bake/baked-piece.h"

/* Makes the timeline of @frames, which are PienaBakedFrames, up to the first that halts. */
GArray *piena_timeline_new (const GArray *frames);

/* Whether @frames change at exactly the times of @timeline. */
gboolean piena_timeline_matches (const GArray *timeline, const GArray *frames);

/* Extends @timeline so that it also changes whenever @frames do. It stays as it is if one loops and the other
 * halts, or if the two would come round together only after hundreds of frames. */
void piena_timeline_merge (GArray *timeline, const GArray *frames);

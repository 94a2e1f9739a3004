/* What Aseprite adds to an atlas in JSON. A tag is an animation. Slices that lie apart on an untagged sprite
 * are the things drawn on it; any other slice only gives its pivot to the frames. */
#pragma once

#include "formats/atlas/json-frames.h"

/* Adds the PienaJsonFrames @frames to @page, as the tags and slices in @meta divide them. */
void piena_aseprite_add_frames (PienaJson *json, JsonNode *meta, PienaAtlasPage *page, GArray *frames);

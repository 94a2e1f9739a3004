/* The frames of an atlas in JSON, which TexturePacker and Aseprite spell alike. */
#pragma once

#include "formats/atlas/page.h"
#include "formats/json/reader.h"

/* A frame as it was read. Its name belongs to the JSON reader. */
typedef struct
{
  PienaAtlasFrame frame;
  JsonNode *node;
} PienaJsonFrame;

/* Returns the PienaJsonFrames in the member "frames" of @owner, in the order of the file. */
GArray *piena_json_read_atlas_frames (PienaJson *json, JsonNode *owner);

/* Reads an object of "x", "y", "w" and "h", the member @name of @owner, which must have it. */
PienaRect piena_json_read_atlas_rect (PienaJson *json, JsonNode *owner, const char *name);

/* Adds @frame to @page, or records why it cannot be added. Returns whether the atlas has gained a frame. */
gboolean piena_json_add_atlas_frame (PienaJson *json, PienaAtlasPage *page, const PienaJsonFrame *frame);

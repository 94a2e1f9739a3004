#include "formats/atlas/json-frames.h"

#include <math.h>

#define MAX_NUMBER 1e6

/* Some packers write fractions of a pixel. */
static int
read_pixels (PienaJson *json, JsonNode *owner, const char *name)
{
  return (int) lround (
      piena_json_get_double (json, piena_json_require (json, owner, name), NULL, 0, -MAX_NUMBER, MAX_NUMBER));
}

PienaRect
piena_json_read_atlas_rect (PienaJson *json, JsonNode *owner, const char *name)
{
  JsonNode *node = piena_json_get_object (json, piena_json_require (json, owner, name), NULL);
  PienaRect rect = { 0 };

  if (node)
    {
      rect.x = read_pixels (json, node, "x");
      rect.y = read_pixels (json, node, "y");
      rect.width = read_pixels (json, node, "w");
      rect.height = read_pixels (json, node, "h");
    }
  return rect;
}

static void
read_frame (PienaJson *json, JsonNode *node, const char *name, GArray *frames)
{
  JsonNode *size = piena_json_get_object (json, node, "sourceSize");
  JsonNode *trim = piena_json_get_object (json, node, "spriteSourceSize");
  JsonNode *pivot =
      piena_json_get_object (json, node, "pivot") ?: piena_json_get_object (json, node, "anchor");
  PienaAtlasFrame frame = { .name = (char *) name, .rect = piena_json_read_atlas_rect (json, node, "frame") };

  frame.duration = (int) piena_json_get_double (json, node, "duration", 0, 0, G_MAXINT);
  if (size)
    frame.canvas =
        PIENA_RECT (trim ? -read_pixels (json, trim, "x") : 0, trim ? -read_pixels (json, trim, "y") : 0,
                    read_pixels (json, size, "w"), read_pixels (json, size, "h"));
  if (piena_json_get_bool (json, node, "rotated", FALSE))
    piena_atlas_frame_turn (&frame, 90);
  if (pivot)
    piena_atlas_frame_set_relative_pivot (
        &frame, piena_json_get_double (json, pivot, "x", 0.5, -MAX_NUMBER, MAX_NUMBER),
        piena_json_get_double (json, pivot, "y", 0.5, -MAX_NUMBER, MAX_NUMBER));
  g_array_append_vals (frames, &(PienaJsonFrame){ frame, node }, 1);
}

GArray *
piena_json_read_atlas_frames (PienaJson *json, JsonNode *owner)
{
  GArray *frames = g_array_new (FALSE, FALSE, sizeof (PienaJsonFrame));
  JsonNode *list = piena_json_require (json, owner, "frames"), *node;
  JsonObjectIter iter;
  const char *name;

  if (piena_json_is (list, JSON_TYPE_OBJECT))
    {
      json_object_iter_init_ordered (&iter, json_node_get_object (list));
      while (piena_json_is_good (json) && json_object_iter_next_ordered (&iter, &name, &node))
        read_frame (json, piena_json_get_object (json, node, NULL), name, frames);
      return frames;
    }

  list = piena_json_get_array (json, list, NULL);
  for (guint i = 0; i < piena_json_count (list) && piena_json_is_good (json); i++)
    {
      node = piena_json_get_object (json, piena_json_item (list, i), NULL);
      name = piena_json_get_string (json, node, "filename", piena_json_get_string (json, node, "name", ""));
      read_frame (json, node, name, frames);
    }
  return frames;
}

gboolean
piena_json_add_atlas_frame (PienaJson *json, PienaAtlasPage *page, const PienaJsonFrame *frame)
{
  guint count = page->atlas->frames->len;
  g_autofree char *fault = piena_json_is_good (json) ? piena_atlas_page_add_frame (page, frame->frame) : NULL;

  if (fault)
    piena_json_fail (json, frame->node, PIENA_FORMAT_ERROR_BROKEN, "%s", fault);
  return page->atlas->frames->len > count;
}

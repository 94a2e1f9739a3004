#include "formats/atlas/aseprite.h"

#include <glib/gi18n-lib.h>

#define MAX_SLICES 4096 /* that are compared with each other */
#define MAX_PIXELS 1e6
#define DEFAULT_DURATION 100 /* milliseconds */

enum
{
  FORWARD,
  REVERSE,
  PING_PONG,
  PING_PONG_REVERSE,
};

/* A key holds from its frame until the next key's. Returns NULL before the first. */
static JsonNode *
find_key (PienaJson *json, JsonNode *slice, guint frame)
{
  JsonNode *keys = piena_json_get_array (json, slice, "keys");
  guint low = 0, high = piena_json_count (keys);

  while (low < high)
    {
      guint middle = (low + high) / 2;

      if (piena_json_get_int (json, piena_json_item (keys, middle), "frame", 0, 0, G_MAXINT) <= frame)
        low = middle + 1;
      else
        high = middle;
    }
  return low ? piena_json_item (keys, low - 1) : NULL;
}

/* The pivot of @key counts from its bounds, whose top left is at @corner on the frame's canvas. */
static void
take_pivot (PienaJson *json, JsonNode *key, PienaRect corner, PienaAtlasFrame *frame)
{
  JsonNode *pivot = piena_json_get_object (json, key, "pivot");

  frame->has_pivot = pivot != NULL;
  frame->pivot =
      PIENA_POINT (corner.x + piena_json_get_double (json, pivot, "x", 0, -MAX_PIXELS, MAX_PIXELS),
                   corner.y + piena_json_get_double (json, pivot, "y", 0, -MAX_PIXELS, MAX_PIXELS));
}

static void
give_pivots (PienaJson *json, JsonNode *slices, GArray *frames)
{
  for (guint i = 0; i < frames->len; i++)
    for (guint k = 0; k < MIN (piena_json_count (slices), 16); k++)
      {
        JsonNode *key = find_key (json, piena_json_item (slices, k), i);

        if (piena_json_get (json, key, "pivot"))
          {
            take_pivot (json, key, piena_json_read_atlas_rect (json, key, "bounds"),
                        &g_array_index (frames, PienaJsonFrame, i).frame);
            break;
          }
      }
}

/* Hit boxes overlap, or come with tags. On a sprite of one frame, the slices can only be things. */
static gboolean
are_things (PienaJson *json, JsonNode *slices, guint n_frames)
{
  guint count = piena_json_count (slices);
  g_autofree PienaRect *bounds = g_new0 (PienaRect, count);

  if (count < 2 || n_frames == 1 || count > MAX_SLICES)
    return count >= 2;
  for (guint i = 0; i < count; i++)
    {
      JsonNode *key = find_key (json, piena_json_item (slices, i), 0);

      if (key)
        bounds[i] = piena_json_read_atlas_rect (json, key, "bounds");
      for (guint k = 0; k < i; k++)
        if (piena_rect_overlaps (bounds[i], bounds[k]))
          return FALSE;
    }
  return TRUE;
}

/* The part of @whole that lies in the bounds of @key, which become its canvas. */
static PienaJsonFrame
cut_slice (PienaJson *json, JsonNode *key, const PienaAtlasFrame *whole)
{
  PienaRect bounds = piena_json_read_atlas_rect (json, key, "bounds"),
            box = piena_atlas_frame_get_box (whole);
  PienaRect part = piena_rect_intersect (bounds, box);
  PienaJsonFrame slice = { .node = key, .frame.duration = whole->duration };

  if (piena_rect_is_empty (part) || whole->rotation)
    return slice;
  slice.frame.rect =
      PIENA_RECT (whole->rect.x + part.x - box.x, whole->rect.y + part.y - box.y, part.width, part.height);
  slice.frame.canvas = PIENA_RECT (bounds.x - part.x, bounds.y - part.y, bounds.width, bounds.height);
  take_pivot (json, key, PIENA_RECT (0, 0, 0, 0), &slice.frame);
  return slice;
}

/* Adds @frame under the name of its animation and its place in that, which frames inserted elsewhere do not
 * change. */
static void
add_step (PienaJson *json, PienaAtlasPage *page, PienaJsonFrame frame, const char *animation, guint place,
          GArray **steps)
{
  g_autofree char *name = g_strdup_printf ("%s/%u", animation, place);

  frame.frame.name = name;
  if (piena_json_add_atlas_frame (json, page, &frame))
    piena_atlas_steps_add (steps, page->atlas->frames->len - 1, frame.frame.duration ?: DEFAULT_DURATION);
}

/* Takes @steps, which may be NULL. */
static void
add_animation (PienaAtlasDefinition *atlas, const char *name, GArray *steps, int direction)
{
  if (!steps)
    return;
  for (guint i = 0; (direction == REVERSE || direction == PING_PONG_REVERSE) && i < steps->len / 2; i++)
    PIENA_SWAP (g_array_index (steps, PienaAtlasStep, i),
                g_array_index (steps, PienaAtlasStep, steps->len - 1 - i));
  for (int i = (int) steps->len - 2; direction >= PING_PONG && i > 0; i--)
    {
      PienaAtlasStep step = g_array_index (steps, PienaAtlasStep, i);

      g_array_append_val (steps, step);
    }

  PienaAtlasEntry *entry =
      piena_atlas_definition_add_entry (atlas, name, g_array_index (steps, PienaAtlasStep, 0).frame);
  if (steps->len > 1)
    entry->steps = steps;
  else
    g_array_unref (steps);
}

static void
add_slices (PienaJson *json, JsonNode *slices, PienaAtlasPage *page, const GArray *frames)
{
  if ((guint64) piena_json_count (slices) * frames->len > PIENA_MAX_ATLAS_FRAMES)
    piena_json_fail (json, slices, PIENA_FORMAT_ERROR_LIMIT, _ ("The atlas has more than %d frames."),
                     PIENA_MAX_ATLAS_FRAMES);
  for (guint k = 0; k < piena_json_count (slices) && piena_json_is_good (json); k++)
    {
      const char *name = piena_json_get_string (json, piena_json_item (slices, k), "name", "");
      GArray *steps = NULL;

      for (guint i = 0; i < frames->len && piena_json_is_good (json); i++)
        {
          JsonNode *key = find_key (json, piena_json_item (slices, k), i);

          if (!key)
            continue;

          PienaJsonFrame slice = cut_slice (json, key, &g_array_index (frames, PienaJsonFrame, i).frame);
          slice.frame.name = (char *) name;
          slice.frame.duration *= frames->len > 1;
          if (frames->len > 1)
            add_step (json, page, slice, name, i, &steps);
          else
            piena_json_add_atlas_frame (json, page, &slice);
        }
      add_animation (page->atlas, name, steps, FORWARD);
    }
}

static void
add_tag (PienaJson *json, JsonNode *tag, PienaAtlasPage *page, const GArray *frames, gboolean *is_tagged)
{
  static const char *const directions[] = { "forward", "reverse", "pingpong", "pingpong_reverse", NULL };
  const char *name = piena_json_get_string (json, tag, "name", "");
  guint from = piena_json_get_int (json, piena_json_require (json, tag, "from"), NULL, 0, 0, G_MAXINT);
  guint to = piena_json_get_int (json, piena_json_require (json, tag, "to"), NULL, 0, 0, G_MAXINT);
  GArray *steps = NULL;

  if (from > to || to >= frames->len)
    piena_json_fail (json, tag, PIENA_FORMAT_ERROR_BROKEN,
                     _ ("The tag “%.80s” goes from frame %u to %u, but the frames go from 0 to %d."), name,
                     from, to, (int) frames->len - 1);
  for (guint i = from; i <= to && piena_json_is_good (json); i++)
    {
      is_tagged[i] = TRUE;
      add_step (json, page, g_array_index (frames, PienaJsonFrame, i), name, i - from, &steps);
    }
  add_animation (page->atlas, name, steps,
                 piena_json_get_choice (json, tag, "direction", FORWARD, directions));
}

void
piena_aseprite_add_frames (PienaJson *json, JsonNode *meta, PienaAtlasPage *page, GArray *frames)
{
  JsonNode *tags = piena_json_get_array (json, meta, "frameTags"),
           *slices = piena_json_get_array (json, meta, "slices");
  g_autofree gboolean *is_tagged = g_new0 (gboolean, frames->len);

  if (!piena_json_count (tags) && are_things (json, slices, frames->len))
    {
      add_slices (json, slices, page, frames);
      return;
    }
  give_pivots (json, slices, frames);
  for (guint i = 0; i < piena_json_count (tags) && piena_json_is_good (json); i++)
    add_tag (json, piena_json_item (tags, i), page, frames, is_tagged);
  for (guint i = 0; i < frames->len; i++)
    if (!is_tagged[i])
      piena_json_add_atlas_frame (json, page, &g_array_index (frames, PienaJsonFrame, i));
}

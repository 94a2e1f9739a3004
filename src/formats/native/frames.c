/* An element's animation, and a character's directions. */
#include "formats/native/parts.h"

/* A frame while it is read or written. */
typedef struct
{
  PienaFrame frame;
  GVariant *extra;
} Frame;

static const Frame blank_frame = { .frame = { .element = PIENA_NO_ELEMENT, .duration = -1 } };

static const PienaMember frame_fields[] = {
  { .name = "element", &piena_codec_int, offsetof (PienaFrame, element), 0, PIENA_MAX_ELEMENT_ID },
  PIENA_IMAGE_FIELDS (offsetof (PienaFrame, image)),
  { .name = "rect", &piena_codec_rect, offsetof (PienaFrame, rect) },
  { .name = "ms", &piena_codec_int, offsetof (PienaFrame, duration), 0, G_MAXINT },
  { 0 },
};

static const PienaSchema frame_schema = { frame_fields, &blank_frame, offsetof (Frame, extra) };

/* Returns an av with each frame's unknown members, floating, or NULL if none has any. */
static GVariant *
read_frame_list (PienaNativeReader *reader, JsonNode *list, GArray **place)
{
  g_autoptr (GVariantBuilder) unknown = g_variant_builder_new (G_VARIANT_TYPE ("av"));
  GArray *frames = piena_frames_new ();
  gboolean any = FALSE;

  for (guint i = 0; i < piena_json_count (list); i++)
    {
      Frame read = blank_frame;

      piena_read_record (reader, &frame_schema, piena_json_item (list, i), &read, NULL);
      piena_json_require (reader->json, piena_json_item (list, i), "ms");
      g_array_append_val (frames, read.frame);

      g_autoptr (GVariant) extra = read.extra;
      g_variant_builder_add (unknown, "v", extra ?: g_variant_new_tuple (NULL, 0));
      any = any || extra;
    }
  piena_replace_array (place, frames);
  return any ? g_variant_builder_end (unknown) : NULL;
}

/* The unknown members are dropped once the animation has gained or lost a frame. */
static void
write_frame_list (PienaNativeWriter *writer, const char *name, const GArray *frames, GVariant *unknown)
{
  piena_json_begin_array (writer->json, name, PIENA_JSON_INLINE);
  for (guint i = 0; i < frames->len; i++)
    {
      g_autoptr (GVariant) extra = NULL;
      Frame frame = { .frame = g_array_index (frames, PienaFrame, i) };

      if (unknown && g_variant_n_children (unknown) == frames->len)
        g_variant_get_child (unknown, i, "v", &extra);
      frame.extra = extra && g_variant_is_of_type (extra, G_VARIANT_TYPE_VARDICT) ? extra : NULL;
      frame.frame.duration = MAX (frame.frame.duration, 0);
      piena_json_begin_object (writer->json, NULL, PIENA_JSON_INLINE);
      piena_write_record (writer, &frame_schema, &frame, NULL);
      piena_json_end (writer->json);
    }
  piena_json_end (writer->json);
}

static void
read_frames (PienaNativeReader *reader, const PienaMember *field, JsonNode *object, gpointer value)
{
  GVariant *unknown =
      read_frame_list (reader, piena_json_get_array (reader->json, object, field->name), value);

  if (unknown)
    piena_keep_unknown (reader, field->name, unknown);
}

static void
write_frames (PienaNativeWriter *writer, const PienaMember *field, gconstpointer value)
{
  const GArray *frames = *(GArray *const *) value;
  g_autoptr (GVariant) unknown = piena_dup_unknown (writer, field->name, G_VARIANT_TYPE ("av"));

  if (frames->len > 0)
    write_frame_list (writer, field->name, frames, unknown);
}

static int
find_direction (const char *name)
{
  for (int i = 0; i < PIENA_N_DIRECTIONS; i++)
    if (g_str_equal (name, piena_direction_name (i)))
      return i;
  return -1;
}

static void
read_directions (PienaNativeReader *reader, const PienaMember *field, JsonNode *object, gpointer value)
{
  JsonNode *node = piena_json_get_object (reader->json, object, field->name), *member;
  g_autoptr (GVariantBuilder) unknown = g_variant_builder_new (G_VARIANT_TYPE_VARDICT);
  gboolean any = FALSE;
  JsonObjectIter iter;
  const char *name;

  if (!node)
    return;
  json_object_iter_init_ordered (&iter, json_node_get_object (node));
  while (json_object_iter_next_ordered (&iter, &name, &member))
    {
      int direction = find_direction (name);
      GVariant *kept = direction < 0
                           ? piena_json_to_variant (member)
                           : read_frame_list (reader, piena_json_get_array (reader->json, member, NULL),
                                              (GArray **) value + direction);

      if (kept)
        g_variant_builder_add (unknown, "{sv}", name, kept);
      any = any || kept;
    }
  if (any)
    piena_keep_unknown (reader, field->name, g_variant_builder_end (unknown));
}

static void
write_directions (PienaNativeWriter *writer, const PienaMember *field, gconstpointer value)
{
  GArray *const *directions = value;
  g_autoptr (GVariant) unknown = piena_dup_unknown (writer, field->name, G_VARIANT_TYPE_VARDICT);
  gboolean any = unknown != NULL;

  for (int i = 0; i < PIENA_N_DIRECTIONS; i++)
    any = any || (directions[i] && directions[i]->len > 0);
  if (!any)
    return;

  piena_json_begin_object (writer->json, field->name, PIENA_JSON_INLINE);
  for (int i = 0; i < PIENA_N_DIRECTIONS; i++)
    if (directions[i] && directions[i]->len > 0)
      {
        const char *name = piena_direction_name (i);
        g_autoptr (GVariant) kept =
            unknown ? g_variant_lookup_value (unknown, name, G_VARIANT_TYPE ("av")) : NULL;

        write_frame_list (writer, name, directions[i], kept);
      }
  for (gsize i = 0; unknown && i < g_variant_n_children (unknown); i++)
    {
      g_autoptr (GVariant) kept = NULL;
      const char *name;

      g_variant_get_child (unknown, i, "{&sv}", &name, &kept);
      if (find_direction (name) < 0)
        piena_json_put_variant (writer->json, name, kept);
    }
  piena_json_end (writer->json);
}

const PienaCodec piena_codec_frames = { sizeof (GArray *), read_frames, write_frames };
const PienaCodec piena_codec_directions = { 0, read_directions, write_directions };

/* The members that name a picture. An embedded one is stored once, under its checksum, however many use it.
 */
#include "formats/native/record.h"

#include <glib/gi18n-lib.h>

#define CHECKSUM_LENGTH 16

static GBytes *
read_embedded (PienaNativeReader *reader, JsonNode *object, const char *name)
{
  JsonNode *all =
      piena_json_get_object (reader->json, piena_json_get_root (reader->json), PIENA_EMBEDDED_IMAGES);
  const char *text = piena_json_get_string (reader->json, all, name, NULL);
  gsize size;

  if (!text)
    piena_json_fail (reader->json, object, PIENA_FORMAT_ERROR_BROKEN,
                     _ ("The file holds no embedded picture \"%.80s\"."), name);

  guchar *data = g_base64_decode (text ?: "", &size);
  return g_bytes_new_take (data, size);
}

/* Looks for the file only once. */
static PienaImage *
get_named (PienaNativeReader *reader, const char *path)
{
  g_autofree char *key = g_strconcat ("image:", path, NULL);
  PienaImage *image = g_hash_table_lookup (reader->images, key);

  if (!image)
    {
      g_autoptr (GFile) file = piena_io_resolve (reader->io, path);

      g_hash_table_insert (reader->images, g_steal_pointer (&key), image = piena_image_new (file));
    }
  return image;
}

/* Looks for the file, or unpacks the picture, only once. */
static PienaImage *
get_plain (PienaNativeReader *reader, JsonNode *object, const char *member)
{
  const char *name = piena_json_get_string (reader->json, object, member, "");

  if (g_str_equal (member, "image"))
    return get_named (reader, name);

  g_autofree char *key = g_strconcat (member, ":", name, NULL);
  PienaImage *image = g_hash_table_lookup (reader->images, key);
  if (!image)
    {
      image = piena_image_new (NULL);
      image->data = read_embedded (reader, object, name);
      g_hash_table_insert (reader->images, g_steal_pointer (&key), image);
    }
  return image;
}

/* A frame of an atlas while it is read or written. */
typedef struct
{
  PienaImageFrame frame;
  GVariant *extra;
} AtlasFrame;

/* A box, unlike a part of a picture, may begin left of its origin or above it. */
static void
read_box (PienaNativeReader *reader, const PienaMember *field, JsonNode *object, gpointer value)
{
  int box[4];

  if (piena_json_get_ints (reader->json, object, field->name, box, 4, -PIENA_MAX_PIXELS, PIENA_MAX_PIXELS))
    *(PienaRect *) value = PIENA_RECT (box[0], box[1], box[2], box[3]);
}

static void
write_box (PienaNativeWriter *writer, const PienaMember *field, gconstpointer value)
{
  const PienaRect *box = value;

  piena_json_put_ints (writer->json, field->name, (int[]){ box->x, box->y, box->width, box->height }, 4);
}

static const PienaCodec box_codec = { sizeof (PienaRect), read_box, write_box };

#define AT(member) offsetof (PienaImageFrame, member)

static const PienaMember atlas_fields[] = {
  { .name = "file" },
  { .name = "frame", &piena_codec_string, AT (name) },
  { .name = "rect", &piena_codec_rect, AT (rect) },
  { .name = "rotation", &piena_codec_int, AT (rotation), 0, 270 },
  { .name = "canvas", &box_codec, AT (canvas) },
  { .name = "window", &box_codec, AT (window) },
  { .name = "gone", &piena_codec_bool, AT (is_gone) },
  { .name = "pivot" },
  { 0 },
};

static const AtlasFrame blank_frame;
static const PienaSchema atlas_schema = { atlas_fields, &blank_frame, offsetof (AtlasFrame, extra) };

static PienaImage *
read_atlas_frame (PienaNativeReader *reader, JsonNode *node, const PienaImage *sheet)
{
  PienaImage *image = piena_image_copy (sheet);
  const char *path = piena_json_get_string (reader->json, node, "file", NULL);
  AtlasFrame read = blank_frame;
  double pivot[2] = { 0 };

  piena_read_record (reader, &atlas_schema, node, &read, NULL);
  g_clear_pointer (&read.extra, g_variant_unref);
  image->frame = read.frame;
  image->frame.name = read.frame.name ?: g_strdup ("");
  image->frame.has_pivot =
      piena_json_get_doubles (reader->json, node, "pivot", pivot, 2, -PIENA_MAX_PIXELS, PIENA_MAX_PIXELS);
  image->frame.pivot = PIENA_POINT (pivot[0], pivot[1]);
  if (path)
    g_set_object (&image->frame.atlas, get_named (reader, path)->file);
  if (image->frame.rotation % 90)
    piena_json_fail (reader->json, node, PIENA_FORMAT_ERROR_BROKEN,
                     _ ("The frame must be turned by 0, 90, 180 or 270 degrees."));
  return image;
}

static void
write_atlas_frame (PienaNativeWriter *writer, const PienaImage *image)
{
  const PienaImageFrame *frame = &image->frame;

  piena_json_begin_object (writer->json, "atlas", PIENA_JSON_INLINE);
  if (frame->atlas)
    piena_write_path (writer, "file", frame->atlas);
  piena_write_record (writer, &atlas_schema, &(AtlasFrame){ .frame = *frame }, NULL);
  if (frame->has_pivot)
    piena_json_put_pair (writer->json, "pivot", frame->pivot.x, frame->pivot.y);
  piena_json_end (writer->json);
}

static const char *const corners[] = { "top-left", "top-right", "bottom-left", "bottom-right", NULL };
static const char *const slice_lines[] = { "rows", "columns", NULL };

static PienaImage *
read_slices (PienaJson *json, JsonNode *node, const PienaImage *folder)
{
  PienaImage *image = piena_image_copy (folder);
  int corner = piena_json_get_choice (json, node, "from", 0, corners), size[2] = { 0 };

  piena_json_get_ints (json, node, "size", size, 2, 1, PIENA_MAX_PIXELS);
  image->slices = (PienaSliceOrder){
    .is_sliced = folder->file != NULL,
    .from_bottom = corner / 2,
    .from_right = corner % 2,
    .by_columns = piena_json_get_choice (json, node, "by", 0, slice_lines),
    .per_line = (int) piena_json_get_int (json, node, "per_line", 0, 1, PIENA_MAX_PIXELS),
    .width = size[0],
    .height = size[1],
  };
  return image;
}

static void
write_slices (PienaJsonWriter *json, const PienaSliceOrder *order)
{
  piena_json_begin_object (json, "slices", PIENA_JSON_INLINE);
  piena_json_put_string (json, "from", corners[2 * order->from_bottom + order->from_right]);
  piena_json_put_string (json, "by", slice_lines[order->by_columns]);
  if (order->per_line)
    piena_json_put_int (json, "per_line", order->per_line);
  if (order->width)
    piena_json_put_pair (json, "size", order->width, order->height);
  piena_json_end (json);
}

static void
read_image (PienaNativeReader *reader, const PienaMember *field, JsonNode *object, gpointer value)
{
  PienaImage *plain = get_plain (reader, object, field->name), *image = plain;
  guint32 colour_key = piena_read_colour (reader, object, "color_key");
  int size[2] = { 0 };

  piena_json_get_ints (reader->json, object, "image_size", size, 2, 0, PIENA_MAX_PIXELS);
  if (colour_key || size[0] || size[1])
    {
      g_autofree char *key = g_strdup_printf ("%p %x %d %d", plain, colour_key, size[0], size[1]);

      image = g_hash_table_lookup (reader->images, key);
      if (!image)
        {
          image = piena_image_copy (plain);
          image->colour_key = colour_key;
          image->width = size[0];
          image->height = size[1];
          g_hash_table_insert (reader->images, g_steal_pointer (&key), image);
        }
    }

  JsonNode *atlas = piena_json_get_object (reader->json, object, "atlas");
  JsonNode *slices = piena_json_get_object (reader->json, object, "slices");
  piena_image_unref (*(PienaImage **) value);
  *(PienaImage **) value = atlas    ? read_atlas_frame (reader, atlas, image)
                           : slices ? read_slices (reader->json, slices, image)
                                    : piena_image_ref (image);
}

void
piena_write_path (PienaNativeWriter *writer, const char *name, GFile *file)
{
  char *path = g_hash_table_lookup (writer->paths, file);

  if (!path)
    {
      path = piena_io_relative (writer->io, file);
      g_hash_table_insert (writer->paths, file, path);
    }
  piena_json_put_string (writer->json, name, path);
}

static const char *
embed (PienaNativeWriter *writer, GBytes *data)
{
  char *checksum = g_hash_table_lookup (writer->checksums, data);

  if (checksum)
    return checksum;
  checksum = g_compute_checksum_for_bytes (G_CHECKSUM_SHA256, data);
  checksum[CHECKSUM_LENGTH] = '\0';
  g_hash_table_insert (writer->checksums, data, checksum);
  g_ptr_array_add (writer->embedded, data);
  return checksum;
}

/* Both fields come here, and the one called "image" writes for all. */
static void
write_image (PienaNativeWriter *writer, const PienaMember *field, gconstpointer value)
{
  const PienaImage *image = *(PienaImage *const *) value;

  if (!g_str_equal (field->name, "image"))
    return;
  if (image->file)
    piena_write_path (writer, "image", image->file);
  else
    piena_json_put_string (writer->json, "embedded_image", embed (writer, image->data));
  if (image->width > 0 || image->height > 0)
    piena_json_put_pair (writer->json, "image_size", CLAMP (image->width, 0, PIENA_MAX_PIXELS),
                         CLAMP (image->height, 0, PIENA_MAX_PIXELS));
  if (image->colour_key)
    piena_write_colour (writer, "color_key", image->colour_key);
  if (image->frame.name)
    write_atlas_frame (writer, image);
  if (image->slices.is_sliced)
    write_slices (writer->json, &image->slices);
}

const PienaCodec piena_codec_image = { sizeof (PienaImage *), read_image, write_image };

void
piena_write_embedded_images (PienaNativeWriter *writer)
{
  if (writer->embedded->len == 0)
    return;

  g_autoptr (GHashTable) written = g_hash_table_new (g_str_hash, g_str_equal);
  piena_json_begin_object (writer->json, PIENA_EMBEDDED_IMAGES, PIENA_JSON_LINES);
  for (guint i = 0; i < writer->embedded->len; i++)
    {
      GBytes *data = writer->embedded->pdata[i];
      char *checksum = g_hash_table_lookup (writer->checksums, data);

      if (g_hash_table_add (written, checksum))
        {
          g_autofree char *text = g_base64_encode (g_bytes_get_data (data, NULL), g_bytes_get_size (data));
          piena_json_put_string (writer->json, checksum, text);
        }
    }
  piena_json_end (writer->json);
}

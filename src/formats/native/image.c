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

/* Looks for the file, or unpacks the picture, only once. */
static PienaImage *
get_plain (PienaNativeReader *reader, JsonNode *object, const char *member)
{
  const char *name = piena_json_get_string (reader->json, object, member, "");
  g_autofree char *key = g_strconcat (member, ":", name, NULL);
  PienaImage *image = g_hash_table_lookup (reader->images, key);

  if (image)
    return image;
  if (g_str_equal (member, "image"))
    {
      g_autoptr (GFile) file = piena_io_resolve (reader->io, name);
      image = piena_image_new (file);
    }
  else
    {
      image = piena_image_new (NULL);
      image->data = read_embedded (reader, object, name);
    }
  g_hash_table_insert (reader->images, g_steal_pointer (&key), image);
  return image;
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
  piena_image_unref (*(PienaImage **) value);
  *(PienaImage **) value = piena_image_ref (image);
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

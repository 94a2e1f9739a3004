/* From a picture's file to its pixels. */
#include "render/art/art.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <glib/gi18n-lib.h>

#define BLOCK_SIZE 65536

typedef struct
{
  int width, height;
  int first_row, last_row; /* of those decoded so far */
} Reading;

static gboolean
is_too_large (const Reading *reading)
{
  return MAX (reading->width, reading->height) > PIENA_MAX_PICTURE_SIDE
         || (gint64) reading->width * reading->height > PIENA_MAX_PICTURE_MEGAPIXELS * (gint64) 1000000;
}

static void
on_size_prepared (GdkPixbufLoader *loader, int width, int height, Reading *reading)
{
  reading->width = width;
  reading->height = height;
  if (is_too_large (reading))
    gdk_pixbuf_loader_set_size (loader, 0, 0);
}

static void
on_area_updated (GdkPixbufLoader *loader, int x, int y, int width, int height, Reading *reading)
{
  reading->first_row = MIN (reading->first_row, y);
  reading->last_row = MAX (reading->last_row, y + height - 1);
}

static GInputStream *
open_image (const PienaImage *image, goffset *size, GError **error)
{
  if (!image->file)
    {
      *size = (goffset) g_bytes_get_size (image->data);
      return g_memory_input_stream_new_from_bytes (image->data);
    }

  g_autoptr (GFileInfo) info = g_file_query_info (
      image->file, G_FILE_ATTRIBUTE_STANDARD_SIZE "," G_FILE_ATTRIBUTE_STANDARD_TYPE, 0, NULL, error);
  if (!info)
    return NULL;
  if (g_file_info_get_file_type (info) != G_FILE_TYPE_REGULAR)
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_REGULAR_FILE, _ ("It is not a regular file."));
      return NULL;
    }
  *size = g_file_info_get_size (info);
  return G_INPUT_STREAM (g_file_read (image->file, NULL, error));
}

static gboolean
feed (GdkPixbufLoader *loader, const PienaImage *image, const Reading *reading, PienaProgress *progress,
      GError **error)
{
  goffset size = 0, done = 0;
  g_autoptr (GInputStream) stream = open_image (image, &size, error);
  g_autofree guchar *block = g_malloc (BLOCK_SIZE);

  while (stream && !is_too_large (reading))
    {
      gssize length = g_input_stream_read (stream, block, BLOCK_SIZE, NULL, error);

      if (length <= 0)
        return length == 0;
      done += length;
      if (!gdk_pixbuf_loader_write (loader, block, length, error)
          || !piena_progress_step (progress, 0.9 * (double) done / (double) MAX (size, 1), error))
        break;
    }
  return FALSE;
}

static GdkPixbuf *
decode (const PienaImage *image, PienaProgress *progress, GError **error)
{
  g_autoptr (GdkPixbufLoader) loader = gdk_pixbuf_loader_new ();
  g_autoptr (GError) failure = NULL;
  Reading reading = { .first_row = G_MAXINT, .last_row = -1 };

  g_signal_connect (loader, "size-prepared", G_CALLBACK (on_size_prepared), &reading);
  g_signal_connect (loader, "area-updated", G_CALLBACK (on_area_updated), &reading);
  gboolean fed = feed (loader, image, &reading, progress, &failure);
  gdk_pixbuf_loader_close (loader, fed ? &failure : NULL);

  GdkPixbuf *pixbuf = gdk_pixbuf_loader_get_pixbuf (loader);
  if (is_too_large (&reading))
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                 _ ("It measures %d × %d pixels; the limit is %d a side and %d million in all."),
                 reading.width, reading.height, PIENA_MAX_PICTURE_SIDE, PIENA_MAX_PICTURE_MEGAPIXELS);
  else if (failure)
    g_propagate_error (error, g_steal_pointer (&failure));
  /* The decoders accept a file that ends early, and leave the missing rows undefined. */
  else if (!pixbuf || reading.first_row > 0 || reading.last_row < gdk_pixbuf_get_height (pixbuf) - 1)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_PARTIAL_INPUT, _ ("The file is incomplete."));
  else
    return g_object_ref (pixbuf);
  return NULL;
}

static inline guint32
premultiply (guint32 channel, guint32 alpha)
{
  guint32 product = channel * alpha + 128;

  return (product + (product >> 8)) >> 8;
}

static void
convert_row (const guchar *from, int n_channels, guint32 *to, int width, guint32 colour_key)
{
  for (int x = 0; x < width; x++, from += n_channels)
    {
      guint32 alpha = n_channels == 4 ? from[3] : 255;
      guint32 pixel = alpha << 24 | from[0] << 16 | from[1] << 8 | from[2];

      if (alpha < 255)
        pixel = alpha << 24 | premultiply (from[0], alpha) << 16 | premultiply (from[1], alpha) << 8
                | premultiply (from[2], alpha);
      to[x] = pixel == colour_key ? 0 : pixel;
    }
}

static cairo_surface_t *
convert (GdkPixbuf *pixbuf, guint32 colour_key, GError **error)
{
  static const cairo_user_data_key_t owner;
  int width = gdk_pixbuf_get_width (pixbuf), height = gdk_pixbuf_get_height (pixbuf);
  int n_channels = gdk_pixbuf_get_n_channels (pixbuf), stride = gdk_pixbuf_get_rowstride (pixbuf);
  guchar *pixels = gdk_pixbuf_get_pixels (pixbuf);
  gboolean in_place = n_channels == 4 && stride == width * 4;
  g_autoptr (cairo_surface_t) surface =
      in_place ? cairo_image_surface_create_for_data (pixels, CAIRO_FORMAT_ARGB32, width, height, stride)
               : cairo_image_surface_create (CAIRO_FORMAT_ARGB32, width, height);

  if (cairo_surface_status (surface) != CAIRO_STATUS_SUCCESS)
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NO_SPACE, _ ("There is not enough memory for it."));
      return NULL;
    }
  if (in_place)
    cairo_surface_set_user_data (surface, &owner, g_object_ref (pixbuf), g_object_unref);
  for (gsize y = 0; y < (gsize) height; y++)
    convert_row (pixels + y * stride, n_channels,
                 (guint32 *) cairo_image_surface_get_data (surface) + y * width, width,
                 colour_key ? colour_key | 0xff000000u : 0);
  cairo_surface_mark_dirty (surface);
  return g_steal_pointer (&surface);
}

cairo_surface_t *
piena_image_load (const PienaImage *image, PienaProgress *progress, GError **error)
{
  g_return_val_if_fail (image && (image->file || image->data), NULL);

  g_autoptr (GdkPixbuf) pixbuf = decode (image, progress, error);
  cairo_surface_t *surface = pixbuf ? convert (pixbuf, image->colour_key, error) : NULL;

  if (!surface && image->file)
    {
      g_autofree char *name = g_file_get_parse_name (image->file);
      g_prefix_error (error, _ ("Cannot read the picture “%s”: "), name);
    }
  else if (!surface)
    g_prefix_error (error, "%s", _ ("Cannot read an embedded picture: "));
  return surface;
}

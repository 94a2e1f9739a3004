#include "render/art/decode.h"

#include "render/art/decode-private.h"
#include "render/art/picture-header.h"
#include "render/art/unpack.h"
#include "render/raster/paged.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <glib/gi18n-lib.h>

#define BLOCK_SIZE 65536
#define CONVERTED_ROWS 256 /* of a paged picture that are in memory at a time */

typedef struct
{
  GInputStream *stream;
  goffset size;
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

/* The name of the loader for the extension of @file, or NULL. */
static char *
dup_format_by_name (GFile *file)
{
  g_autofree char *name = g_file_get_basename (file);
  const char *dot = strrchr (name, '.');
  g_autofree char *extension = g_ascii_strdown (dot ? dot + 1 : "", -1);
  g_autoptr (GSList) formats = gdk_pixbuf_get_formats ();

  for (GSList *item = formats; item; item = item->next)
    {
      g_auto (GStrv) extensions = gdk_pixbuf_format_get_extensions (item->data);

      if (g_strv_contains ((const char *const *) extensions, extension))
        return gdk_pixbuf_format_get_name (item->data);
    }
  return NULL;
}

gboolean
piena_file_is_picture (GFile *file)
{
  g_autofree char *format = dup_format_by_name (file);

  return format != NULL;
}

static gboolean
feed (GdkPixbufLoader *loader, const Reading *reading, PienaProgress *progress, GError **error)
{
  g_autofree guchar *block = g_malloc (BLOCK_SIZE);

  for (goffset done = 0; !is_too_large (reading);)
    {
      gssize length = g_input_stream_read (reading->stream, block, BLOCK_SIZE, NULL, error);

      if (length <= 0)
        return length == 0;
      done += length;
      if (!gdk_pixbuf_loader_write (loader, block, length, error)
          || !piena_progress_step (progress, 0.9 * (double) done / (double) MAX (reading->size, 1), error))
        break;
    }
  return FALSE;
}

/* These loaders accept a file that ends early, and leave the missing rows undefined. With others, rows that
 * are not reported mean nothing: a GIF's first frame, for one, need not fill the picture. */
static gboolean
lacks_rows (GdkPixbufLoader *loader, const Reading *reading)
{
  static const char *const lenient[] = { "png", "bmp", "ico", "pnm", NULL };
  g_autofree char *format = gdk_pixbuf_format_get_name (gdk_pixbuf_loader_get_format (loader));

  return g_strv_contains (lenient, format)
         && (reading->first_row > 0 || reading->last_row < reading->height - 1);
}

static void
fail_as_cut_off (GError **error)
{
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_PARTIAL_INPUT, _ ("The file is incomplete."));
}

/* With the loader called @format, or else the one that knows the first bytes. NULL without an error if it is
 * too large. */
static GdkPixbuf *
run_loader (Reading *reading, const char *format, PienaProgress *progress, GError **error)
{
  g_autoptr (GdkPixbufLoader) loader =
      format ? gdk_pixbuf_loader_new_with_type (format, error) : gdk_pixbuf_loader_new ();
  g_autoptr (GError) failure = NULL;

  if (!loader)
    return NULL;
  reading->first_row = G_MAXINT;
  reading->last_row = -1;
  g_signal_connect (loader, "size-prepared", G_CALLBACK (on_size_prepared), reading);
  g_signal_connect (loader, "area-updated", G_CALLBACK (on_area_updated), reading);
  gboolean fed = feed (loader, reading, progress, &failure);
  gdk_pixbuf_loader_close (loader, fed ? &failure : NULL);

  GdkPixbuf *pixbuf = gdk_pixbuf_loader_get_pixbuf (loader);
  if (is_too_large (reading))
    return NULL;
  if (failure)
    g_propagate_error (error, g_steal_pointer (&failure));
  else if (!pixbuf || lacks_rows (loader, reading))
    fail_as_cut_off (error);
  else
    return g_object_ref (pixbuf);
  return NULL;
}

/* Only some loaders pass the orientation on, and some may have applied it. */
static GdkPixbuf *
orient (GdkPixbuf *pixbuf, const PienaPictureHeader *header)
{
  char orientation[] = { (char) ('0' + header->orientation), '\0' };

  if (header->orientation > 1 && gdk_pixbuf_get_width (pixbuf) == header->width)
    gdk_pixbuf_set_option (pixbuf, "orientation", orientation);
  return gdk_pixbuf_apply_embedded_orientation (pixbuf) ?: g_object_ref (pixbuf);
}

static GdkPixbuf *
decode (const PienaImage *image, PienaProgress *progress, GError **error)
{
  Reading reading = { 0 };
  g_autoptr (GInputStream) stream = reading.stream = open_image (image, &reading.size, error);

  if (!stream)
    return NULL;

  PienaPictureHeader header = piena_picture_header_read (stream, reading.size, TRUE);
  g_autoptr (GError) failure = NULL;
  reading.width = header.width;
  reading.height = header.height;
  g_autoptr (GdkPixbuf) pixbuf = header.cut_off ? NULL : run_loader (&reading, NULL, progress, &failure);

  /* Some formats have no signature, or have it too far from their start. */
  if (failure && failure->domain == GDK_PIXBUF_ERROR && !header.width && image->file)
    {
      g_autofree char *format = dup_format_by_name (image->file);

      if (format && g_seekable_seek (G_SEEKABLE (stream), 0, G_SEEK_SET, NULL, NULL))
        pixbuf = run_loader (&reading, format, progress, NULL);
    }

  if (pixbuf)
    return orient (pixbuf, &header);
  if (is_too_large (&reading))
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                 _ ("It measures %d × %d pixels; the limit is %d a side and %d million in all."),
                 reading.width, reading.height, PIENA_MAX_PICTURE_SIDE, PIENA_MAX_PICTURE_MEGAPIXELS);
  else if (!failure)
    fail_as_cut_off (error);
  else
    g_set_error_literal (error, G_IO_ERROR,
                         failure->domain == G_IO_ERROR ? failure->code : G_IO_ERROR_INVALID_DATA,
                         failure->message);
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
  gboolean in_place =
      n_channels == 4 && stride == width * 4 && (gint64) width * height < PIENA_MIN_PAGED_PIXELS;
  g_autoptr (cairo_surface_t) surface =
      in_place ? cairo_image_surface_create_for_data (pixels, CAIRO_FORMAT_ARGB32, width, height, stride)
               : piena_surface_new_for_picture (width, height);

  if (cairo_surface_status (surface) != CAIRO_STATUS_SUCCESS)
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NO_SPACE, _ ("There is not enough memory for it."));
      return NULL;
    }
  if (in_place)
    cairo_surface_set_user_data (surface, &owner, g_object_ref (pixbuf), g_object_unref);

  PienaPixels to = piena_pixels_of_surface (surface);
  PienaPagedPixels *paged = piena_surface_get_paged_pixels (surface);
  for (int y = 0; y < height; y++)
    {
      /* The decoder's copy takes memory enough. */
      if (paged && y % CONVERTED_ROWS == 0)
        {
          piena_paged_pixels_put_away (paged);
          piena_paged_pixels_use (paged, &to, y, y + CONVERTED_ROWS);
        }
      convert_row (pixels + (gsize) y * stride, n_channels, piena_pixels_row (&to, y), width,
                   colour_key ? colour_key | 0xff000000u : 0);
    }
  cairo_surface_mark_dirty (surface);
  return g_steal_pointer (&surface);
}

static cairo_surface_t *
load_whole (const PienaImage *image, PienaProgress *progress, GError **error)
{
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

cairo_surface_t *
piena_image_load (const PienaImage *image, PienaProgress *progress, GError **error)
{
  g_return_val_if_fail (image && (image->file || image->data), NULL);

  if (image->slices.is_sliced)
    return piena_sliced_picture_load (image, progress, error);

  g_autoptr (cairo_surface_t) sheet = load_whole (image, progress, error);

  return sheet && piena_image_has_window (image) ? piena_unpack_frame (sheet, image, error)
                                                 : g_steal_pointer (&sheet);
}

/* Measuring */

/* A text that changes when the picture's bytes do. */
static char *
dup_version (const PienaImage *image, goffset size)
{
  if (!image->file)
    return g_compute_checksum_for_bytes (G_CHECKSUM_SHA256, image->data);

  g_autofree char *uri = g_file_get_uri (image->file);
  g_autoptr (GFileInfo) info = g_file_query_info (image->file, G_FILE_ATTRIBUTE_ETAG_VALUE, 0, NULL, NULL);
  const char *etag = info ? g_file_info_get_attribute_string (info, G_FILE_ATTRIBUTE_ETAG_VALUE) : NULL;
  return g_strdup_printf ("%s %s %" G_GOFFSET_FORMAT, uri, etag ?: "", size);
}

static PienaPoint
measure_by_decoding (const PienaImage *image, goffset file_size)
{
  static GHashTable *sizes; /* version → PienaPoint */
  static GMutex lock;
  g_autofree char *version = dup_version (image, file_size);
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  sizes = sizes ?: g_hash_table_new (g_str_hash, g_str_equal);
  PienaPoint *size = g_hash_table_lookup (sizes, version);
  if (!size)
    {
      g_autoptr (GdkPixbuf) pixbuf = decode (image, NULL, NULL);

      g_hash_table_insert (sizes, g_steal_pointer (&version), size = g_new0 (PienaPoint, 1));
      if (pixbuf)
        *size = PIENA_POINT (gdk_pixbuf_get_width (pixbuf), gdk_pixbuf_get_height (pixbuf));
    }
  return *size;
}

static gboolean
starts_as_picture (GInputStream *stream)
{
  guchar head[512];
  gssize length = g_input_stream_read (stream, head, sizeof head, NULL, NULL);
  g_autofree char *type = length > 0 ? g_content_type_guess (NULL, head, length, NULL) : NULL;

  return type && g_str_has_prefix (type, "image/");
}

PienaPoint
piena_image_measure (const PienaImage *image)
{
  if (piena_image_has_window (image))
    return PIENA_POINT (image->frame.window.width, image->frame.window.height);
  if (image->slices.is_sliced)
    return piena_sliced_picture_measure (image);

  goffset size = 0;
  g_autoptr (GInputStream) stream = open_image (image, &size, NULL);

  if (!stream)
    return PIENA_POINT (0, 0);

  PienaPictureHeader header = piena_picture_header_read (stream, size, FALSE);
  if (header.width > 0)
    return header.orientation >= 5 ? PIENA_POINT (header.height, header.width)
                                   : PIENA_POINT (header.width, header.height);
  if (image->width > 0 && image->height > 0 && starts_as_picture (stream))
    return PIENA_POINT (image->width, image->height);
  return measure_by_decoding (image, size);
}

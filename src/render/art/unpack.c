#include "render/art/unpack.h"

#include <glib/gi18n-lib.h>

#define MAX_WINDOW_PIXELS (64 << 20)

gboolean
piena_check_frame_is_inside (const char *frame, PienaRect rect, GFile *picture, PienaPoint size,
                             GError **error)
{
  if (rect.x >= 0 && rect.y >= 0 && rect.x + rect.width <= size.x && rect.y + rect.height <= size.y)
    return TRUE;

  g_autofree char *name = picture ? g_file_get_parse_name (picture) : NULL;
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
               _ ("The frame “%s” of %d × %d pixels at (%d, %d) reaches outside the picture “%s”, which "
                  "measures %d × %d."),
               frame, rect.width, rect.height, rect.x, rect.y, name ?: "", (int) size.x, (int) size.y);
  return FALSE;
}

/* The pixel of @packed that shows the pixel @x, @y of the upright frame. */
static guint32
get_upright (const PienaPixels *packed, int rotation, int x, int y)
{
  switch (rotation)
    {
    case 90:
      return piena_pixels_row (packed, x)[packed->width - 1 - y];
    case 180:
      return piena_pixels_row (packed, packed->height - 1 - y)[packed->width - 1 - x];
    case 270:
      return piena_pixels_row (packed, packed->height - 1 - x)[y];
    default:
      return piena_pixels_row (packed, y)[x];
    }
}

cairo_surface_t *
piena_unpack_frame (cairo_surface_t *sheet, const PienaImage *image, GError **error)
{
  const PienaImageFrame *frame = &image->frame;
  PienaPixels all = piena_pixels_of_surface (sheet), packed = piena_pixels_crop (&all, frame->rect);
  PienaRect window = frame->window;

  if (frame->is_gone)
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                   _ ("The frame “%s” is no longer in its atlas."), frame->name);
      return NULL;
    }
  if (!piena_check_frame_is_inside (frame->name, frame->rect, image->file,
                                    PIENA_POINT (all.width, all.height), error))
    return NULL;

  g_autoptr (cairo_surface_t) surface =
      (gint64) window.width * window.height > MAX_WINDOW_PIXELS
          ? NULL
          : cairo_image_surface_create (CAIRO_FORMAT_ARGB32, window.width, window.height);
  if (!surface || cairo_surface_status (surface) != CAIRO_STATUS_SUCCESS)
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED, _ ("The frame “%s” is too large."),
                   frame->name);
      return NULL;
    }

  PienaPixels pixels = piena_pixels_of_surface (surface);
  PienaRect shown =
      piena_rect_intersect (window, frame->rotation % 180 ? PIENA_RECT (0, 0, packed.height, packed.width)
                                                          : piena_pixels_get_rect (&packed));
  for (int y = shown.y; y < shown.y + shown.height; y++)
    for (int x = shown.x; x < shown.x + shown.width; x++)
      piena_pixels_row (&pixels, y - window.y)[x - window.x] = get_upright (&packed, frame->rotation, x, y);
  cairo_surface_mark_dirty (surface);
  return g_steal_pointer (&surface);
}

#include "export/godot/texture.h"

#include "export/godot/scene-text.h"
#include "render/raster/pixels.h"

#include <gdk-pixbuf/gdk-pixbuf.h>

#define FORMAT_RGBA8 5

/* Godot filters colour and alpha apart. So a clear pixel takes the colour of its neighbours, or every
 * outline, and with it every joint of two tiles, would be dark. */
static void
convert_pixel (const PienaPixels *pixels, int x, int y, guint8 *to)
{
  guint32 own = piena_pixels_row (pixels, y)[x];
  PienaRect from = piena_rect_intersect (piena_rect_grow (PIENA_RECT (x, y, 1, 1), own ? 0 : 1),
                                         piena_pixels_get_rect (pixels));
  guint sums[4] = { 0 };

  for (int j = from.y; j < from.y + from.height; j++)
    for (int i = from.x; i < from.x + from.width; i++)
      for (guint32 pixel = piena_pixels_row (pixels, j)[i], k = 0; pixel; pixel >>= 8, k++)
        sums[k] += pixel & 0xff;
  for (int k = 0; k < 3; k++)
    to[k] = sums[3] ? MIN (255, (255 * sums[2 - k] + sums[3] / 2) / sums[3]) : 0;
  to[3] = own >> 24;
}

GBytes *
piena_godot_encode_texture (cairo_surface_t *surface)
{
  cairo_surface_flush (surface);

  PienaPixels pixels = piena_pixels_of_surface (surface);
  g_autoptr (GdkPixbuf) pixbuf = gdk_pixbuf_new (GDK_COLORSPACE_RGB, TRUE, 8, pixels.width, pixels.height);
  g_autofree char *png = NULL;
  gsize size = 0;

  for (int y = 0; y < pixels.height; y++)
    {
      guint8 *row = gdk_pixbuf_get_pixels (pixbuf) + (gsize) y * gdk_pixbuf_get_rowstride (pixbuf);

      for (int x = 0; x < pixels.width; x++)
        convert_pixel (&pixels, x, y, row + 4 * x);
    }
  /* Only a lack of memory makes this fail. */
  if (!gdk_pixbuf_save_to_buffer (pixbuf, &png, &size, "png", NULL, "compression", "3", NULL))
    g_error ("A texture could not be encoded");

  /* The first number says that it is lossless, in whatever format its bytes show. The third counts mipmaps.
   */
  const guint32 header[] = { 0, FORMAT_RGBA8, 1, pixels.width, pixels.height, size };
  g_autoptr (GByteArray) data = g_byte_array_new ();
  for (gsize i = 0; i < G_N_ELEMENTS (header); i++)
    g_byte_array_append (data, (const guint8 *) &(guint32){ GUINT32_TO_LE (header[i]) }, 4);

  GString *text =
      g_string_new ("[gd_resource type=\"PortableCompressedTexture2D\" format=4]\n\n[resource]\n");
  piena_godot_put_bytes (text, "_data", g_byte_array_append (data, (const guint8 *) png, size));
  return g_string_free_to_bytes (text);
}

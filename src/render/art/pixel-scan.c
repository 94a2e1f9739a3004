#include "render/art/pixel-scan.h"

PienaRect
piena_pixels_get_bounds (const PienaPixels *pixels, int alpha)
{
  PienaRect bounds = { 0 };

  for (int y = 0; y < pixels->height; y++)
    {
      int left = 0, right = pixels->width;

      while (left < right && piena_pixels_alpha (pixels, left, y) < alpha)
        left++;
      while (left < right && piena_pixels_alpha (pixels, right - 1, y) < alpha)
        right--;
      if (left < right)
        bounds = piena_rect_union (bounds, PIENA_RECT (left, y, right - left, 1));
    }
  return bounds;
}

gboolean
piena_pixels_are_opaque (const PienaPixels *pixels)
{
  for (int y = 0; y < pixels->height; y++)
    for (int x = 0; x < pixels->width; x++)
      if (piena_pixels_alpha (pixels, x, y) != 0xff)
        return FALSE;
  return TRUE;
}

guint32
piena_pixels_guess_colour_key (const PienaPixels *pixels)
{
  int right = pixels->width - 1, bottom = pixels->height - 1;
  guint32 key = piena_pixels_get (pixels, 0, 0);
  gsize count = 0, all = (gsize) pixels->width * pixels->height;
  int corners = (piena_pixels_get (pixels, right, 0) == key) + (piena_pixels_get (pixels, 0, bottom) == key)
                + (piena_pixels_get (pixels, right, bottom) == key);

  if (corners < 2 || !piena_pixels_are_opaque (pixels))
    return 0;
  for (int y = 0; y < pixels->height; y++)
    for (int x = 0; x < pixels->width; x++)
      count += piena_pixels_get (pixels, x, y) == key;
  return count > all / 8 && count < all ? key : 0;
}

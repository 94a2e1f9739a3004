#include "render/raster/pixels.h"

typedef guint64 QuadPairs __attribute__ ((vector_size (16)));

PienaPixels
piena_pixels_alloc (int width, int height)
{
  return (PienaPixels){ g_new (guint32, MAX ((gsize) width * height, 1)), width, height, width };
}

PienaPixels
piena_pixels_of_surface (cairo_surface_t *surface)
{
  return (PienaPixels){
    (guint32 *) cairo_image_surface_get_data (surface),
    cairo_image_surface_get_width (surface),
    cairo_image_surface_get_height (surface),
    cairo_image_surface_get_stride (surface) / 4,
  };
}

cairo_surface_t *
piena_pixels_wrap (const PienaPixels *pixels)
{
  return cairo_image_surface_create_for_data ((guchar *) pixels->data, CAIRO_FORMAT_ARGB32, pixels->width,
                                              pixels->height, (int) pixels->stride * 4);
}

void
piena_span_fill (guint32 *to, guint32 value, int length)
{
  PienaQuad quad = { value, value, value, value };
  int i = 0;

  for (; i + 8 <= length; i += 8)
    *(PienaQuad *) (to + i) = *(PienaQuad *) (to + i + 4) = quad;
  for (; i < length; i++)
    to[i] = value;
}

void
piena_pixels_fill (const PienaPixels *pixels, guint32 value)
{
  for (int y = 0; y < pixels->height; y++)
    piena_span_fill (piena_pixels_row (pixels, y), value, pixels->width);
}

void
piena_pixels_copy (const PienaPixels *to, const PienaPixels *from)
{
  for (int y = 0; y < to->height; y++)
    piena_span_copy (piena_pixels_row (to, y), piena_pixels_row (from, y), to->width);
}

PienaRect
piena_pixels_get_ink (const PienaPixels *pixels)
{
  PienaRect ink = { 0 };

  for (int y = 0; y < pixels->height; y++)
    {
      const guint32 *row = piena_pixels_row (pixels, y);
      int start = 0, end = pixels->width;

      while (start < end && !row[start])
        start++;
      while (end > start && !row[end - 1])
        end--;
      ink = piena_rect_union (ink, PIENA_RECT (start, y, end - start, 1));
    }
  return ink;
}

/* Each factor is there twice, in the halves of its pixel. */
static inline PienaQuad
quad_multiply (PienaQuad pixels, PienaQuad even_factors, PienaQuad odd_factors)
{
  PienaQuadHalves even = ((PienaQuadHalves) pixels & 0xff) * (PienaQuadHalves) even_factors + 0x80;
  PienaQuadHalves odd = ((PienaQuadHalves) pixels >> 8) * (PienaQuadHalves) odd_factors + 0x80;

  return (PienaQuad) ((even + (even >> 8)) >> 8 | ((odd + (odd >> 8)) & 0xff00));
}

static inline PienaQuad
quad_over (PienaQuad above, PienaQuad below)
{
  PienaQuad rest = ~above >> 24;

  rest |= rest << 16;
  return above + quad_multiply (below, rest, rest);
}

void
piena_span_over (guint32 *to, const guint32 *from, int length)
{
  int i = 0;

  for (; i + 4 <= length; i += 4)
    {
      PienaQuad above = *(const PienaQuad *) (from + i);

      if (((QuadPairs) above)[0] | ((QuadPairs) above)[1])
        *(PienaQuad *) (to + i) = quad_over (above, *(PienaQuad *) (to + i));
    }
  for (; i < length; i++)
    to[i] = piena_pixel_over (from[i], to[i]);
}

void
piena_span_over_tinted (guint32 *to, const guint32 *from, int length, guint32 tint)
{
  PienaQuad tints = { tint, tint, tint, tint }, even = tints & 0xff00ff, odd = tints >> 8 & 0xff00ff;
  int i = 0;

  for (; i + 4 <= length; i += 4)
    *(PienaQuad *) (to + i) =
        quad_over (quad_multiply (*(const PienaQuad *) (from + i), even, odd), *(PienaQuad *) (to + i));
  for (; i < length; i++)
    to[i] = piena_pixel_over (quad_multiply ((PienaQuad){ from[i] }, even, odd)[0], to[i]);
}

void
piena_span_erase (guint32 *to, const guint32 *from, int length, guint32 tint)
{
  for (int i = 0; i < length; i++)
    if (to[i])
      to[i] = piena_pixel_scale (to[i], ~piena_pixel_scale (from[i], tint >> 24) >> 24);
}

/* Blocks of premultiplied ARGB32 pixels, and arithmetic on their rows. */
#pragma once

#include "base/geometry.h"

#include <cairo.h>
#include <string.h>

#define PIENA_WHITE 0xffffffffu

/* Nothing is drawn farther from the origin, in map pixels, so that sums of coordinates fit an int. */
#define PIENA_MAX_EXTENT (1 << 29)

/* floor() for a value that fits an int. Without special instructions floor() itself is a slow call. */
static inline int
piena_round_down (double value)
{
  return (int) value - (value < (int) value);
}

/* ceil() for a value that fits an int. */
static inline int
piena_round_up (double value)
{
  return (int) value + (value > (int) value);
}

/* A window on pixels that belong to someone else. */
typedef struct
{
  guint32 *data;
  int width, height;
  gsize stride; /* in pixels */
} PienaPixels;

/* The first pixel of row @y. */
static inline guint32 *
piena_pixels_row (const PienaPixels *pixels, int y)
{
  return pixels->data + (gsize) y * pixels->stride;
}

/* The part of @rect that lies within @pixels. */
static inline PienaPixels
piena_pixels_crop (const PienaPixels *pixels, PienaRect rect)
{
  rect = piena_rect_intersect (rect, PIENA_RECT (0, 0, pixels->width, pixels->height));
  return (PienaPixels){ piena_pixels_row (pixels, rect.y) + rect.x, rect.width, rect.height, pixels->stride };
}

/* The rectangle of all of @pixels, from (0,0). */
static inline PienaRect
piena_pixels_get_rect (const PienaPixels *pixels)
{
  return PIENA_RECT (0, 0, pixels->width, pixels->height);
}

/* Allocates pixels without clearing them. Free their `data`. */
PienaPixels piena_pixels_alloc (int width, int height);

/* The pixels of an ARGB32 image surface, which keeps them. */
PienaPixels piena_pixels_of_surface (cairo_surface_t *surface);

/* A new Cairo surface that draws into @pixels, which must outlive it. */
cairo_surface_t *piena_pixels_wrap (const PienaPixels *pixels);

/* Sets every pixel to @value. */
void piena_pixels_fill (const PienaPixels *pixels, guint32 value);

/* Copies @from to @to, which has the same size. */
void piena_pixels_copy (const PienaPixels *to, const PienaPixels *from);

/* The ink rectangle: the smallest one around all pixels that are not transparent. */
PienaRect piena_pixels_get_ink (const PienaPixels *pixels);

/* Multiplies all four channels by @factor / 255, rounded exactly: a colour blended over itself stays that
 * colour. */
static inline guint32
piena_pixel_scale (guint32 pixel, guint32 factor)
{
  guint32 even = (pixel & 0xff00ffu) * factor + 0x800080u,
          odd = (pixel >> 8 & 0xff00ffu) * factor + 0x800080u;

  return ((even + (even >> 8 & 0xff00ffu)) >> 8 & 0xff00ffu) | ((odd + (odd >> 8 & 0xff00ffu)) & 0xff00ff00u);
}

/* @pixel with its colour scaled by @light / 255, and its alpha kept. */
static inline guint32
piena_pixel_darken (guint32 pixel, guint light)
{
  return (pixel & 0xff000000u) | (piena_pixel_scale (pixel, light) & 0xffffffu);
}

/* The pixel @above blended over @below. */
static inline guint32
piena_pixel_over (guint32 above, guint32 below)
{
  return above + piena_pixel_scale (below, ~above >> 24);
}

/* The premultiplied pixel for the colour 0xAARRGGBB. */
static inline guint32
piena_pixel_premultiply (guint32 colour)
{
  return piena_pixel_scale (colour | 0xff000000u, colour >> 24);
}

/* Four pixels at once; the compiler turns these into the machine's vector instructions. */
typedef guint32 PienaQuad __attribute__ ((vector_size (16), aligned (4), may_alias));
typedef guint16 PienaQuadHalves __attribute__ ((vector_size (16)));

/* Copies @length pixels. Short rows are the usual case, and a call costs more than they do. */
static inline void
piena_span_copy (guint32 *to, const guint32 *from, int length)
{
  if (length > 96)
    memcpy (to, from, (gsize) length * 4);
  else if (length >= 4)
    {
      for (int i = 0; i < length - 4; i += 4)
        *(PienaQuad *) (to + i) = *(const PienaQuad *) (from + i);
      *(PienaQuad *) (to + length - 4) = *(const PienaQuad *) (from + length - 4);
    }
  else if (length > 0)
    {
      to[0] = from[0];
      to[length >> 1] = from[length >> 1];
      to[length - 1] = from[length - 1];
    }
}

/* Sets @length pixels to @value. */
void piena_span_fill (guint32 *to, guint32 value, int length);

/* Blends @length pixels of @from over those of @to. */
void piena_span_over (guint32 *to, const guint32 *from, int length);

/* Blends @from over @to after multiplying each of its channels by that of @tint. */
void piena_span_over_tinted (guint32 *to, const guint32 *from, int length, guint32 tint);

/* Makes @to as transparent as @from, at the alpha of @tint, is opaque. */
void piena_span_erase (guint32 *to, const guint32 *from, int length, guint32 tint);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (cairo_surface_t, cairo_surface_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (cairo_t, cairo_destroy)

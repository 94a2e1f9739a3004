/* Simple questions about the pixels of a picture. */
#pragma once

#include "render/raster/pixels.h"

/* Fainter pixels count as empty: paint programs leave such dust around what was erased. */
#define PIENA_FAINT_ALPHA 8

/* The pixel at @x, @y, as premultiplied 0xAARRGGBB. */
static inline guint32
piena_pixels_get (const PienaPixels *pixels, int x, int y)
{
  return pixels->data[y * pixels->stride + x];
}

/* The alpha of the pixel at @x, @y, from 0 to 255. */
static inline int
piena_pixels_alpha (const PienaPixels *pixels, int x, int y)
{
  return (int) (piena_pixels_get (pixels, x, y) >> 24);
}

/* The rectangle around the pixels that have at least @alpha; empty if there are none. */
PienaRect piena_pixels_get_bounds (const PienaPixels *pixels, int alpha);

/* Whether every pixel is fully opaque. */
gboolean piena_pixels_are_opaque (const PienaPixels *pixels);

/* The colour that stands for transparency in an opaque picture: its corners have it, and much of the rest.
 * 0 if there is none. */
guint32 piena_pixels_guess_colour_key (const PienaPixels *pixels);

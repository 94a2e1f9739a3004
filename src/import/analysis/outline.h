/* The silhouette of a picture, in two numbers a column. Positions are in pixels from the picture's top left.
 */
#pragma once

#include "render/art/pixel-scan.h"

typedef struct
{
  int width, height; /* of the picture */
  int *top,
      *bottom; /* for each column, its first solid row and the one after its last; both 0 if it has none */
  PienaRect bounds;  /* around what is solid, which leaves out shadows */
  gsize count;       /* of solid pixels */
  PienaPoint centre; /* their mean position */
  guint32 colour;    /* their mean colour */
} PienaOutline;

/* Traces what is solid in @pixels or, if nothing is, as in glass and smoke, all that shows. */
PienaOutline *piena_outline_new (const PienaPixels *pixels);

/* Frees @outline. */
void piena_outline_free (PienaOutline *outline);

/* Whether the premultiplied @pixel is nearly black. */
static inline gboolean
piena_pixel_is_dark (guint32 pixel)
{
  return MAX (MAX (pixel >> 16 & 0xff, pixel >> 8 & 0xff), pixel & 0xff) * 4 <= pixel >> 24;
}

/* Whether the premultiplied @pixel belongs to a thing. Shadows are dark and translucent, and do not. */
static inline gboolean
piena_pixel_is_solid (guint32 pixel)
{
  return pixel >> 24 >= 0xe0 || (pixel >> 24 >= 0x80 && !piena_pixel_is_dark (pixel));
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaOutline, piena_outline_free)

/* Ground elements laid side by side as a map would draw them, and what shows through between them. */
#pragma once

#include "render/art/art.h"

#define PIENA_SEAM_GAP_COLOUR 0xffff00d0u
#define PIENA_SEAM_SOFT_COLOUR 0xffffb000u

typedef struct
{
  cairo_surface_t *picture; /* a rectangle out of the middle of the field, at 100 % */
  cairo_surface_t *marks;   /* of the same size: the faulty pixels, in the colours above */
  guint gaps;               /* pixels that nothing covers */
  guint soft;               /* pixels through which the background shines */
} PienaSeams;

/* Draws a field of @elements, which are PienaElements of one footprint, and finds its faults. They are mixed
 * in an order that @seed decides. The picture is
 * @across footprints wide and high, or less if the cells are huge. */
PienaSeams *piena_seams_new (PienaArt *art, const GPtrArray *elements, const PienaGrid *grid, int across,
                             guint32 seed);

/* Frees @seams and its surfaces. */
void piena_seams_free (PienaSeams *seams);

/* Translated sentences on why @element does not join itself; none if it does. */
GStrv piena_seams_explain (PienaArt *art, PienaElement *element, const PienaGrid *grid);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaSeams, piena_seams_free)

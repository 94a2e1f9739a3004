/* The tile art of a mask: the pixels that its outline cuts from the paintings, and the strips in which they
 * are sorted by depth. It is cut when it is first drawn, so a mask that never shows costs no memory. */
#pragma once

#include "model/masks.h"
#include "render/art/tile-art-types.h"

/* An upright strip of a mask, half a cell wide like those of an element. The outermost take what overhangs.
 */
typedef struct
{
  double left, right;  /* map pixels */
  double row;          /* it covers whoever has their feet at this pie + na, or behind */
  PienaSpot low, high; /* around its part of the base */
} PienaMaskStrip;

typedef struct _PienaMaskArt PienaMaskArt;

/* Makes the art of @mask, which is referenced, in a layer with @offset. */
PienaMaskArt *piena_mask_art_new (PienaObject *mask, const PienaGrid *grid, PienaPoint offset);

/* Frees the art and its pixels. */
void piena_mask_art_free (PienaMaskArt *self);

/* Drops the pixels, after the paintings have changed. */
void piena_mask_art_forget (PienaMaskArt *self);

/* The tile art, cut from the PienaBlits @paintings unless that has been done. Its box counts from the map's
 * origin, and it has `mask_strips`. NULL if it has no pixels. Any thread may call this. */
const PienaTileArt *piena_mask_art_get (PienaMaskArt *self, const GArray *paintings);

/* A raster with what the PienaBlits @paintings show in @rect. Free its `pixels.data`. */
PienaRaster piena_paintings_draw (const GArray *paintings, PienaRect rect);

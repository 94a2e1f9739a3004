/* A tile art is what drawing needs to know about one tile value: its sprites, its box and its height. */
#pragma once

#include "render/raster/blit.h"

/* Positions of tiles are reckoned in this fraction of a map pixel, so that odd cells do not drift. */
#define PIENA_FINE_SHIFT 16

/* Map pixels as fine units. */
static inline gint64
piena_to_fine (double pixels)
{
  return llround (CLAMP (pixels, -3e8, 3e8) * (1 << PIENA_FINE_SHIFT));
}

/* Fine units as the nearest map pixel. */
static inline int
piena_from_fine (gint64 fine)
{
  return (int) ((fine + (1 << (PIENA_FINE_SHIFT - 1))) >> PIENA_FINE_SHIFT);
}

/* One frame of a tile's animation, or its only picture. */
typedef struct
{
  cairo_surface_t *surface;
  PienaSprite *sprite;  /* as it is in the image */
  PienaSprite *flipped; /* as it shows; NULL if it must be scaled */
  int duration;
} PienaTileFrame;

typedef struct _PienaTileArt PienaTileArt;

struct _PienaTileArt
{
  const PienaTileFrame *frame; /* the one that shows now */
  gint64 left, top;            /* of its box, in fine units from the footprint's top vertex */
  int width, height;
  gboolean flat;     /* it is part of the ground and covers nobody */
  gboolean is_solid; /* its picture fills most of its outline's box, as a block does and a tree does not */
  double overtop;    /* map pixels that its picture rises above the footprint */
  double levels;     /* the height of its box */
  guint edges;       /* the PienaEdges on which it is a wall */
  gboolean is_wall;  /* on edges, or filling its cells */
  gboolean is_slope;
  PienaTile tile;
  PienaCell footprint;
  PienaElement *element; /* a placeholder if it is missing */
  PienaElement *drawn;   /* the same, or a copy at the map's scale of characters */
  gboolean missing;
  PienaPoint part;
  PienaPlacement placement;
  PienaTileFrame *frames;
  guint n_frames;
  gboolean changed;    /* the last tick of the clock changed its frame */
  PienaTileArt *cliff; /* the one that shows a level of cliff below it, or NULL */
  PienaSprite *shaded_cliff;
  GArray *mask_strips;    /* PienaMaskStrip, if it is a mask's (mask-art.h) */
  PienaClip outline;      /* around the pixels of all frames, from the corner of its box */
  double inside, outside; /* how thick a wall is on either side of its edges, in cells */
  double left_v,
      right_u; /* of a front corner: the least v of `outline` left of it, and the least u right of it */
};

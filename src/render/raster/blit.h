/* Puts a placed sprite into pixels. */
#pragma once

#include "model/placement.h"
#include "render/raster/sprite.h"

#include <math.h>

/* A window on the map whose pixels are samples, 2^reduction map pixels apart. All rasters of one reduction
 * and pattern take the same samples, so they join exactly. */
typedef struct
{
  PienaPixels pixels;
  int left, top; /* in samples */
  int reduction;
  int stagger; /* map pixels by which odd rows sample lower than even ones */
  int nudge;   /* map pixels by which all columns sample to the right of their centres */
} PienaRaster;

/* The map pixels that a column and a row show, counted from the map's origin. */
static inline int
piena_raster_sample_x (const PienaRaster *raster, int column)
{
  return column * (1 << raster->reduction) + (1 << raster->reduction >> 1) + raster->nudge;
}

static inline int
piena_raster_sample_y (const PienaRaster *raster, int row)
{
  return row * (1 << raster->reduction) + (1 << raster->reduction >> 1) - raster->stagger / 2
         + (row & 1) * raster->stagger;
}

/* The first column and row whose samples are at or past a map pixel. */
static inline int
piena_raster_column_from (const PienaRaster *raster, int x)
{
  return (x - raster->nudge + (((1 << raster->reduction) - 1) >> 1)) >> raster->reduction;
}

static inline int
piena_raster_row_from (const PienaRaster *raster, int y)
{
  int row = y >> raster->reduction;

  return row + (piena_raster_sample_y (raster, row) < y);
}

/* A raster with one sample for each map pixel of @rect; it has no pixels until they are set. */
static inline PienaRaster
piena_raster_of_rect (PienaRect rect)
{
  return (
      PienaRaster){ .pixels = { NULL, rect.width, rect.height, rect.width }, .left = rect.x, .top = rect.y };
}

/* A convex part of the map, bounded by upright lines and by lines along the two axes. With m the cell's
 * `slope`, it holds the pixels whose centres have x, u = y + m x and v = y - m x within these ranges. Two
 * clips that name the same line share no pixel and leave none out. */
typedef struct
{
  double x0, x1, u0, u1, v0, v1;
  double slope;
} PienaClip;

static inline PienaClip
piena_clip_all (const PienaGrid *grid)
{
  return (PienaClip){
    -INFINITY,
    INFINITY,
    -INFINITY,
    INFINITY,
    -INFINITY,
    INFINITY,
    (double) grid->cell_height / grid->cell_width,
  };
}

/* Around the pixels of @rect that @clip holds. */
PienaRect piena_clip_rect (const PienaClip *clip, PienaRect rect);

typedef enum
{
  /* When reduced, it covers just the samples that it covers in full size. Tiles then join without seams. */
  PIENA_BLIT_CRISP = 1 << 0,
  PIENA_BLIT_CLIPPED = 1 << 1,
  PIENA_BLIT_WARPED = 1 << 2, /* the next three are for warped sprites */
  PIENA_BLIT_SMOOTH = 1 << 3,
  PIENA_BLIT_REPEAT_X = 1 << 4,
  PIENA_BLIT_REPEAT_Y = 1 << 5,
  PIENA_BLIT_ERASE = 1 << 6,
} PienaBlitFlags;

typedef struct
{
  PienaSprite *sprite;
  PienaRect box; /* map pixels: where the sprite lies, or around it if it is warped */
  PienaBlitFlags flags;
  guint32 tint;        /* premultiplied, opacity included; PIENA_WHITE changes nothing */
  PienaClip clip;      /* if clipped */
  PienaPlacement warp; /* if warped: from map pixels to the sprite's */
} PienaBlit;

/* Stretches the sprite over @part, which @placement takes to map pixels. The box is empty if that leaves
 * nothing. */
void piena_blit_set_warp (PienaBlit *blit, const PienaPlacement *placement, PienaPoint part);

/* Map pixels around what it can show in full size. */
PienaRect piena_blit_get_ink (const PienaBlit *blit);

/* The pixels of @raster, counted from its corner, that it may touch. */
PienaRect piena_blit_get_reach (const PienaBlit *blit, const PienaRaster *raster);

void piena_blit_draw (const PienaBlit *blit, const PienaRaster *raster);

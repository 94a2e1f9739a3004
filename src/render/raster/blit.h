/* Puts a placed sprite into pixels. */
#pragma once

#include "model/placement.h"
#include "render/raster/clip.h"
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

/* The x of the map pixel that @column samples. Columns and rows count from the map's origin. */
static inline int
piena_raster_sample_x (const PienaRaster *raster, int column)
{
  return column * (1 << raster->reduction) + (1 << raster->reduction >> 1) + raster->nudge;
}

/* The y of the map pixel that @row samples. */
static inline int
piena_raster_sample_y (const PienaRaster *raster, int row)
{
  return row * (1 << raster->reduction) + (1 << raster->reduction >> 1) - raster->stagger / 2
         + (row & 1) * raster->stagger;
}

/* The first column whose samples are at or right of the map pixel @x. */
static inline int
piena_raster_column_from (const PienaRaster *raster, int x)
{
  return (x - raster->nudge + (((1 << raster->reduction) - 1) >> 1)) >> raster->reduction;
}

/* The first row whose samples are at or below the map pixel @y. */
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

/* A raster for @rect of the pixels of @raster, with new, transparent pixels. Free their `data`. */
PienaRaster piena_raster_make_scratch (const PienaRaster *raster, PienaRect rect);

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

/* A sprite with its place, clip and tint. */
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

/* Moves the sprite of @blit, but not its clip, down by @pixels. */
void piena_blit_move_down (PienaBlit *blit, int pixels);

/* The map pixels around all that @blit can show in full size. */
PienaRect piena_blit_get_ink (const PienaBlit *blit);

/* The pixels of @raster, counted from its corner, that @blit may touch. */
PienaRect piena_blit_get_reach (const PienaBlit *blit, const PienaRaster *raster);

/* Draws the sprite of @blit over the pixels of @raster. */
void piena_blit_draw (const PienaBlit *blit, const PienaRaster *raster);

/* Far out a tile covers a few samples, and finding them costs much more than setting them. A sample set is
 * the list of those samples, kept for all cells that have the same tile and lie alike between the samples. */
#pragma once

#include "render/index/scene-layer.h"

#define PIENA_N_SAMPLE_SETS 1024
#define PIENA_MAX_TILE_SAMPLES 16

typedef struct
{
  int offset; /* in the raster's pixels, from the sample set's corner */
  guint32 pixel;
} PienaTileSample;

typedef struct
{
  PienaRect rect; /* in samples */
  int n_samples;  /* -1 if the tile has to be drawn the usual way */
  PienaTileSample samples[PIENA_MAX_TILE_SAMPLES];
} PienaSampleSet;

/* Along one axis, cells lie alike every 2^`period` fine units, and in 2^`bits` ways between. */
typedef struct
{
  int period, bits;
} PienaPhases;

/* For one scene layer, on level ground, and one raster. */
typedef struct
{
  const PienaSceneLayer *scene_layer;
  const PienaRaster *raster;
  PienaPhases across, down;
  PienaTile tiles[PIENA_N_SAMPLE_SETS];
  PienaSampleSet slots[PIENA_N_SAMPLE_SETS];
} PienaSampleSets;

/* Empty sample sets for drawing @scene_layer on @raster, or NULL where they would not pay. Free them with
 * g_free(). */
PienaSampleSets *piena_sample_sets_new (const PienaSceneLayer *scene_layer, const PienaRaster *raster);

/* Fills @slot for @tile with its top vertex at the fine position @x, @y, less the layer's offset. */
void piena_sample_sets_make (PienaSampleSets *self, guint slot, PienaTile tile, gint64 x, gint64 y);

/* Draws @tile with its top vertex at the fine position @x, @y, less the layer's offset. It gives the very
 * pixels that piena_blit_draw() would, or else draws nothing and returns FALSE. */
static inline gboolean
piena_sample_sets_draw (PienaSampleSets *self, PienaTile tile, gint64 x, gint64 y)
{
  const PienaRaster *raster = self->raster;
  PienaPhases across = self->across, down = self->down;
  gint64 rest_x = x & (((gint64) 1 << across.period) - 1), rest_y = y & (((gint64) 1 << down.period) - 1);
  guint phase = rest_x >> (across.period - across.bits) << down.bits | rest_y >> (down.period - down.bits);
  guint slot = ((tile ^ tile >> 15 ^ tile >> 23) << (across.bits + down.bits) | phase) % PIENA_N_SAMPLE_SETS;
  const PienaSampleSet *sample_set = &self->slots[slot];

  if (G_UNLIKELY (self->tiles[slot] != tile))
    piena_sample_sets_make (self, slot, tile, rest_x, rest_y);

  /* The period across is one sample. */
  int column = (int) (x >> across.period) + sample_set->rect.x - raster->left;
  int row = (int) ((y - rest_y) >> across.period) + sample_set->rect.y - raster->top;
  int count = sample_set->n_samples;
  if (count < 0 || column < 0 || row < 0 || column + sample_set->rect.width > raster->pixels.width
      || row + sample_set->rect.height > raster->pixels.height)
    return FALSE;

  guint32 *corner = piena_pixels_row (&raster->pixels, row) + column;
  for (int i = 0; i < count; i++)
    {
      PienaTileSample sample = sample_set->samples[i];

      corner[sample.offset] =
          sample.pixel >> 24 == 255 ? sample.pixel : piena_pixel_over (sample.pixel, corner[sample.offset]);
    }
  return TRUE;
}

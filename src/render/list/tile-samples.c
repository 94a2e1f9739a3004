#include "render/list/tile-samples.h"

/* With more ways for a cell to lie, too few sample sets would be used again. */
#define MAX_PHASE_BITS 4

/* Samples in the box of a tile. */
#define MAX_BOX (4 * PIENA_MAX_TILE_SAMPLES)

/* Samples from the origin; no layer's offset reaches farther. */
#define EVERYWHERE (1 << 29)

static PienaPhases
find_phases (int cell_size, int reduction)
{
  int period = reduction + PIENA_FINE_SHIFT;

  return (PienaPhases){ period, MAX (period - __builtin_ctzll (piena_to_fine (cell_size / 2.0)), 0) };
}

PienaSampleSets *
piena_sample_sets_new (const PienaSceneLayer *scene_layer, const PienaRaster *raster)
{
  const PienaGrid *grid = piena_map_get_grid (scene_layer->tile_arts->map);
  PienaPhases across = find_phases (grid->cell_width, raster->reduction);
  PienaPhases down = find_phases (grid->cell_height, raster->reduction + (raster->stagger != 0));
  gint64 samples_a_cell = (gint64) grid->cell_width * grid->cell_height / 2 >> 2 * raster->reduction;

  if (samples_a_cell > PIENA_MAX_TILE_SAMPLES || across.bits + down.bits > MAX_PHASE_BITS
      || scene_layer->blend != CAIRO_OPERATOR_OVER)
    return NULL;

  PienaSampleSets *self = g_new (PienaSampleSets, 1);
  self->scene_layer = scene_layer;
  self->raster = raster;
  self->across = across;
  self->down = down;
  memset (self->tiles, 0, sizeof self->tiles);
  return self;
}

static int
list_samples (const PienaPixels *pixels, gsize stride, PienaTileSample *samples)
{
  int count = 0;

  for (int y = 0; y < pixels->height; y++)
    for (int x = 0; x < pixels->width; x++)
      {
        guint32 pixel = piena_pixels_row (pixels, y)[x];

        if (pixel && count == PIENA_MAX_TILE_SAMPLES)
          return -1;
        if (pixel)
          samples[count++] = (PienaTileSample){ y * (int) stride + x, pixel };
      }
  return count;
}

void
piena_sample_sets_make (PienaSampleSets *self, guint slot, PienaTile tile, gint64 x, gint64 y)
{
  const PienaSceneLayer *scene_layer = self->scene_layer;
  const PienaTileArt *tile_art = piena_tile_art_table_lookup (scene_layer->tile_arts, tile);
  PienaSampleSet *sample_set = &self->slots[slot];

  self->tiles[slot] = tile;
  sample_set->rect = PIENA_RECT (0, 0, 0, 0);
  sample_set->n_samples = -1;
  if (!tile_art || !tile_art->frame->flipped || (scene_layer->sort == PIENA_SORT_DEPTH && !tile_art->flat))
    return;

  PienaBlit blit = { .flags = PIENA_BLIT_CRISP, .tint = scene_layer->tint };
  PienaRaster scratch = *self->raster;
  piena_tile_art_place (tile_art, piena_to_fine (scene_layer->offset.x) + x,
                        piena_to_fine (scene_layer->offset.y) + y, &blit);
  scratch.left = scratch.top = -EVERYWHERE;
  scratch.pixels = (PienaPixels){ NULL, 2 * EVERYWHERE, 2 * EVERYWHERE, 0 };

  PienaRect reach = piena_blit_get_reach (&blit, &scratch);
  int width = MAX (reach.width, 0), height = MAX (reach.height, 0);
  guint32 buffer[MAX_BOX] = { 0 };
  if ((gint64) width * height > (gint64) G_N_ELEMENTS (buffer))
    return;

  scratch.left += reach.x;
  scratch.top += reach.y;
  scratch.pixels = (PienaPixels){ buffer, width, height, width };
  piena_blit_draw (&blit, &scratch);
  sample_set->rect = PIENA_RECT (scratch.left, scratch.top, width, height);
  sample_set->n_samples = list_samples (&scratch.pixels, self->raster->pixels.stride, sample_set->samples);
}

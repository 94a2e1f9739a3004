#include "render/imprints.h"

/* With more ways for a cell to lie, too few imprints would be used again. */
#define MAX_PHASE_BITS 4

/* Samples in the box of a tile. */
#define MAX_BOX (4 * PIENA_MAX_DOTS)

/* Samples from the origin; no layer's offset reaches farther. */
#define EVERYWHERE (1 << 29)

static PienaPhases
find_phases (int cell_size, int reduction)
{
  int period = reduction + PIENA_FINE_SHIFT;

  return (PienaPhases){ period, MAX (period - __builtin_ctzll (piena_to_fine (cell_size / 2.0)), 0) };
}

PienaImprints *
piena_imprints_new (const PienaStratum *stratum, const PienaRaster *raster)
{
  const PienaGrid *grid = piena_map_get_grid (stratum->artworks->map);
  PienaPhases across = find_phases (grid->cell_width, raster->reduction);
  PienaPhases down = find_phases (grid->cell_height, raster->reduction + (raster->stagger != 0));
  gint64 samples = (gint64) grid->cell_width * grid->cell_height / 2 >> 2 * raster->reduction;

  if (samples > PIENA_MAX_DOTS || across.bits + down.bits > MAX_PHASE_BITS
      || stratum->blend != CAIRO_OPERATOR_OVER)
    return NULL;

  PienaImprints *self = g_new (PienaImprints, 1);
  self->stratum = stratum;
  self->raster = raster;
  self->across = across;
  self->down = down;
  memset (self->tiles, 0, sizeof self->tiles);
  return self;
}

static int
list_dots (const PienaPixels *pixels, gsize stride, PienaDot *dots)
{
  int count = 0;

  for (int y = 0; y < pixels->height; y++)
    for (int x = 0; x < pixels->width; x++)
      {
        guint32 pixel = piena_pixels_row (pixels, y)[x];

        if (pixel && count == PIENA_MAX_DOTS)
          return -1;
        if (pixel)
          dots[count++] = (PienaDot){ y * (int) stride + x, pixel };
      }
  return count;
}

void
piena_imprints_make (PienaImprints *self, guint slot, PienaTile tile, gint64 x, gint64 y)
{
  const PienaStratum *stratum = self->stratum;
  const PienaArtwork *artwork = piena_artworks_lookup (stratum->artworks, tile);
  PienaImprint *imprint = &self->slots[slot];

  self->tiles[slot] = tile;
  imprint->rect = PIENA_RECT (0, 0, 0, 0);
  imprint->n_dots = -1;
  if (!artwork || !artwork->pose->flipped || (stratum->sort == PIENA_SORT_DEPTH && !artwork->flat))
    return;

  PienaBlit blit = { .flags = PIENA_BLIT_CRISP, .tint = stratum->tint };
  PienaRaster scratch = *self->raster;
  piena_artwork_place (artwork, piena_to_fine (stratum->offset.x) + x, piena_to_fine (stratum->offset.y) + y,
                       &blit);
  scratch.left = scratch.top = -EVERYWHERE;
  scratch.pixels = (PienaPixels){ NULL, 2 * EVERYWHERE, 2 * EVERYWHERE, 0 };

  PienaRect reach = piena_blit_get_reach (&blit, &scratch);
  int width = MAX (reach.width, 0), height = MAX (reach.height, 0);
  guint32 samples[MAX_BOX] = { 0 };
  if ((gint64) width * height > (gint64) G_N_ELEMENTS (samples))
    return;

  scratch.left += reach.x;
  scratch.top += reach.y;
  scratch.pixels = (PienaPixels){ samples, width, height, width };
  piena_blit_draw (&blit, &scratch);
  imprint->rect = PIENA_RECT (scratch.left, scratch.top, width, height);
  imprint->n_dots = list_dots (&scratch.pixels, self->raster->pixels.stride, imprint->dots);
}

#include "render/crowd/packed-sprite.h"

PienaPackedSprite *
piena_packed_sprite_new (const PienaTileFrame *tile_frame)
{
  const PienaSprite *sprite = tile_frame->flipped;
  PienaPackedSprite *packed = g_new0 (PienaPackedSprite, 1);

  packed->ink = sprite->ink;
  packed->owner = cairo_surface_reference (tile_frame->surface);
  packed->rows = g_malloc_n (sprite->ink.height, sizeof *packed->rows);
  packed->n_pixels = PIENA_RUN - 1;
  for (int i = 0; i < sprite->ink.height; i++)
    {
      PienaSpriteRow row = sprite->rows[sprite->ink.y + i];

      packed->rows[i].start = row.start;
      packed->rows[i].end = MAX (row.start, row.end);
      packed->rows[i].origin = packed->n_pixels - row.start;
      packed->n_pixels += packed->rows[i].end - row.start + PIENA_RUN - 1;
    }
  packed->pixels = g_new0 (guint32, packed->n_pixels);
  for (int i = 0; i < sprite->ink.height; i++)
    piena_span_copy (packed->pixels + (packed->rows[i].origin + packed->rows[i].start),
                     piena_pixels_row (&sprite->pixels, sprite->ink.y + i) + packed->rows[i].start,
                     packed->rows[i].end - packed->rows[i].start);
  return packed;
}

void
piena_packed_sprite_free (PienaPackedSprite *packed)
{
  cairo_surface_destroy (packed->owner);
  g_free (packed->rows);
  g_free (packed->pixels);
  g_free (packed);
}

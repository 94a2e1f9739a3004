#include "render/raster/sprite.h"

#include "base/parallel.h"

/* In pixels. From the first on, work on a picture is shared among the cores and done ahead of time. */
#define LARGE_PICTURE (4 << 20)
#define MAX_PADDED_PICTURE (16 << 20)

#define BAND_HEIGHT 64

typedef struct
{
  PienaRect rect;
  PienaTile flips;
} Key;

typedef struct
{
  PienaSprite *sprite;
  const PienaSprite *larger; /* what its pixels are half of, or NULL if they are there */
} Making;

static gboolean
is_large (const PienaPixels *pixels)
{
  return (gint64) pixels->width * pixels->height >= LARGE_PICTURE;
}

static PienaSpriteRow
measure_row (const guint32 *row, int width)
{
  int start = 0, end = width;

  while (start < end && !row[start])
    start++;
  while (end > start && !row[end - 1])
    end--;

  PienaSpriteRow result = { start, start, start, end };
  for (int x = start; x < end; x++)
    {
      int first = x;

      while (x < end && row[x] >= 0xff000000u)
        x++;
      if (x - first > result.solid_end - result.solid_start)
        result = (PienaSpriteRow){ start, first, x, end };
    }
  return result;
}

static void
halve_row (guint32 *to, const PienaPixels *from, int y)
{
  const guint32 *upper = piena_pixels_row (from, 2 * y);
  const guint32 *lower = 2 * y + 1 < from->height ? upper + from->stride : NULL;

  for (int x = 0; x < from->width; x += 2)
    {
      gboolean pair = x + 1 < from->width;
      guint32 a = upper[x], b = pair ? upper[x + 1] : 0;
      guint32 c = lower ? lower[x] : 0, d = lower && pair ? lower[x + 1] : 0;
      guint32 even = (a & 0xff00ff) + (b & 0xff00ff) + (c & 0xff00ff) + (d & 0xff00ff) + 0x20002;
      guint32 odd =
          (a >> 8 & 0xff00ff) + (b >> 8 & 0xff00ff) + (c >> 8 & 0xff00ff) + (d >> 8 & 0xff00ff) + 0x20002;

      *to++ = (even >> 2 & 0xff00ff) | (odd << 6 & 0xff00ff00u);
    }
}

static void
make_band (guint band, gpointer data)
{
  const Making *making = data;
  const PienaPixels *pixels = &making->sprite->pixels;
  int first = (int) band * BAND_HEIGHT;

  piena_paged_pixels_use (making->sprite->paged, pixels, first, first + BAND_HEIGHT);
  if (making->larger)
    piena_paged_pixels_use (making->larger->paged, &making->larger->pixels, 2 * first,
                            2 * (first + BAND_HEIGHT));
  for (int y = first; y < MIN (first + BAND_HEIGHT, pixels->height); y++)
    {
      if (making->larger)
        halve_row (piena_pixels_row (pixels, y), &making->larger->pixels, y);
      making->sprite->rows[y] = measure_row (piena_pixels_row (pixels, y), pixels->width);
    }
}

static PienaSprite *
sprite_new (PienaPixels pixels, PienaPagedPixels *paged, gboolean owns_pixels, const PienaSprite *larger)
{
  PienaSprite *sprite = g_new0 (PienaSprite, 1);
  Making making = { sprite, larger };
  guint n_bands = (pixels.height + BAND_HEIGHT - 1) / BAND_HEIGHT;

  sprite->pixels = pixels;
  sprite->paged = paged;
  sprite->owns_pixels = owns_pixels;
  sprite->rows = g_new (PienaSpriteRow, pixels.height);
  if (is_large (&pixels))
    piena_parallel_for (n_bands, make_band, &making);
  else
    for (guint band = 0; band < n_bands; band++)
      make_band (band, &making);

  for (int y = 0; y < pixels.height; y++)
    sprite->ink = piena_rect_union (
        sprite->ink, PIENA_RECT (sprite->rows[y].start, y, sprite->rows[y].end - sprite->rows[y].start, 1));
  return sprite;
}

PienaSprite *
piena_sprite_new (PienaPixels pixels)
{
  return sprite_new (pixels, NULL, TRUE, NULL);
}

void
piena_sprite_free (PienaSprite *sprite)
{
  for (int i = 0; i <= PIENA_MAX_REDUCTION; i++)
    if (sprite->colours[i])
      {
        g_free (sprite->colours[i]->data);
        g_free (sprite->colours[i]);
      }
  g_clear_pointer (&sprite->half, piena_sprite_free);
  if (sprite->owns_pixels && sprite->paged)
    piena_paged_pixels_free (sprite->paged);
  else if (sprite->owns_pixels)
    g_free (sprite->pixels.data);
  g_free (sprite->rows);
  g_free (sprite);
}

PienaSprite *
piena_sprite_get_reduced (PienaSprite *sprite, int reduction)
{
  for (; reduction > 0; reduction--, sprite = sprite->half)
    if (g_once_init_enter (&sprite->half))
      {
        int width = (sprite->pixels.width + 1) / 2, height = (sprite->pixels.height + 1) / 2;
        PienaPixels half;
        PienaPagedPixels *paged = piena_paged_pixels_new (width, height, &half);

        g_once_init_leave (&sprite->half, sprite_new (paged ? half : piena_pixels_alloc (width, height),
                                                      paged, TRUE, sprite));
      }
  return sprite;
}

static guint32
average_colour (const PienaPixels *block)
{
  guint64 sums[4] = { 0 };
  guint32 colour = 0xff000000u;

  for (int y = 0; y < block->height; y++)
    for (int x = 0; x < block->width; x++)
      for (int channel = 0; channel < 4; channel++)
        sums[channel] += piena_pixels_row (block, y)[x] >> 8 * channel & 0xff;
  for (int channel = 0; channel < 3 && sums[3] > 0; channel++)
    colour |= (guint32) ((sums[channel] * 255 + sums[3] / 2) / sums[3]) << 8 * channel;
  return colour;
}

const PienaPixels *
piena_sprite_make_colours (PienaSprite *sprite, int reduction)
{
  if (g_once_init_enter (&sprite->colours[reduction]))
    {
      const PienaPixels *pixels = &sprite->pixels;
      int step = 1 << reduction;
      PienaPixels colours = piena_pixels_alloc ((pixels->width + step - 1) >> reduction,
                                                (pixels->height + step - 1) >> reduction);

      for (int y = 0; y < colours.height; y++)
        for (int x = 0; x < colours.width; x++)
          {
            PienaPixels block =
                piena_pixels_crop (pixels, piena_rect_intersect (PIENA_RECT (x * step, y * step, step, step),
                                                                 piena_pixels_get_rect (pixels)));
            piena_pixels_row (&colours, y)[x] = average_colour (&block);
          }
      g_once_init_leave (&sprite->colours[reduction], g_memdup2 (&colours, sizeof colours));
    }
  return sprite->colours[reduction];
}

/* Sprites of surfaces */

static guint
key_hash (gconstpointer data)
{
  const Key *key = data;

  return ((key->rect.x * 8191u + key->rect.y) * 131u + key->rect.width) ^ key->flips;
}

static gboolean
key_equal (gconstpointer a, gconstpointer b)
{
  return memcmp (a, b, sizeof (Key)) == 0;
}

static PienaPixels
copy_flipped (const PienaPixels *sheet, PienaRect rect, PienaTile flips)
{
  PienaPixels copy = flips & PIENA_FLIP_D ? piena_pixels_alloc (rect.height, rect.width)
                                          : piena_pixels_alloc (rect.width, rect.height);

  for (int y = 0; y < copy.height; y++)
    for (int x = 0; x < copy.width; x++)
      {
        int u = flips & PIENA_FLIP_H ? copy.width - 1 - x : x,
            v = flips & PIENA_FLIP_V ? copy.height - 1 - y : y;

        if (flips & PIENA_FLIP_D)
          PIENA_SWAP (u, v);
        u += rect.x;
        v += rect.y;
        piena_pixels_row (&copy, y)[x] =
            u >= 0 && u < sheet->width && v >= 0 && v < sheet->height ? piena_pixels_row (sheet, v)[u] : 0;
      }
  return copy;
}

static PienaSprite *
cut_sprite (cairo_surface_t *surface, PienaRect rect, PienaTile flips)
{
  PienaPixels sheet = piena_pixels_of_surface (surface);
  PienaRect inside = piena_rect_intersect (rect, piena_pixels_get_rect (&sheet));

  if ((gint64) rect.width * rect.height > MAX_PADDED_PICTURE || MAX (rect.width, rect.height) > G_MAXUINT16)
    rect = inside;
  if (flips || inside.width != rect.width || inside.height != rect.height)
    return piena_sprite_new (copy_flipped (&sheet, rect, flips));
  return sprite_new (piena_pixels_crop (&sheet, rect), piena_surface_get_paged_pixels (surface), FALSE, NULL);
}

/* Takes @made, if it is given, unless another thread was quicker. */
static PienaSprite *
share_sprite (cairo_surface_t *surface, const Key *key, PienaSprite *made)
{
  static const cairo_user_data_key_t sprites_key;
  static GMutex lock;

  g_mutex_lock (&lock);
  GHashTable *sprites = cairo_surface_get_user_data (surface, &sprites_key);
  if (!sprites)
    {
      sprites = g_hash_table_new_full (key_hash, key_equal, g_free, (GDestroyNotify) piena_sprite_free);
      cairo_surface_set_user_data (surface, &sprites_key, sprites, (cairo_destroy_func_t) g_hash_table_unref);
    }

  PienaSprite *sprite = g_hash_table_lookup (sprites, key);
  if (made && sprite)
    piena_sprite_free (made);
  else if (made)
    g_hash_table_insert (sprites, g_memdup2 (key, sizeof *key), sprite = made);
  g_mutex_unlock (&lock);
  return sprite;
}

PienaSprite *
piena_sprite_of_surface (cairo_surface_t *surface, PienaRect rect, PienaTile flips)
{
  Key key = { rect, flips & PIENA_FLIPS };

  return share_sprite (surface, &key, NULL)
             ?: share_sprite (surface, &key, cut_sprite (surface, rect, key.flips));
}

void
piena_sprite_prepare_surface (cairo_surface_t *surface)
{
  PienaPixels pixels = piena_pixels_of_surface (surface);

  if (is_large (&pixels))
    piena_sprite_get_reduced (piena_sprite_of_surface (surface, piena_pixels_get_rect (&pixels), 0), 6);
}

#include "render/raster/resample.h"

#include <math.h>

/* Each of these returns the pixel's first sample. */

static gint64
weigh_by_area (PienaTaps *taps, double pixel, double ratio)
{
  double start = pixel / ratio, first = floor (start);
  int given = 0;

  for (taps->count = 0; given < 256; taps->count++)
    {
      int share = (int) ((first + taps->count + 1 - start) * ratio * 256 + 0.5);

      share = taps->count == PIENA_MAX_TAPS - 1 ? 256 : MIN (share, 256);
      taps->weights[taps->count] = share - given;
      given = share;
    }
  return (gint64) first;
}

static gint64
weigh_by_distance (PienaTaps *taps, double pixel, double ratio)
{
  double centre = (pixel + 0.5) / ratio - 0.5, first = floor (centre);
  int share = (int) ((centre - first) * 256 + 0.5);

  *taps = (PienaTaps){ .count = 2, .weights = { 256 - share, share } };
  return (gint64) first;
}

static gint64
take_nearest (PienaTaps *taps, double pixel, double ratio)
{
  *taps = (PienaTaps){ .count = 1, .weights = { 256 } };
  return (gint64) floor ((pixel + 0.5) / ratio);
}

void
piena_axis_init (PienaAxis *axis, gint64 first_pixel, int n_pixels, double ratio, gboolean smooth)
{
  gint64 (*weigh) (PienaTaps *, double, double) = ratio < 1 ? weigh_by_area
                                                  : smooth  ? weigh_by_distance
                                                            : take_nearest;

  *axis = (PienaAxis){ .single = weigh == take_nearest, .taps = g_new (PienaTaps, n_pixels) };
  for (int i = 0; i < n_pixels; i++)
    {
      PienaTaps *taps = &axis->taps[i];
      gint64 first = weigh (taps, (double) (first_pixel + i), ratio);

      if (i == 0)
        axis->first = first;
      taps->first = (int) (first - axis->first);
      axis->count = MAX (axis->count, taps->first + taps->count);
    }
}

void
piena_axis_clear (PienaAxis *axis)
{
  g_clear_pointer (&axis->taps, g_free);
}

static inline guint32
mix_pixels (const guint32 *first, gsize stride, const PienaTaps *taps)
{
  guint64 sum = 0x0080008000800080u;

  for (int i = 0; i < taps->count; i++)
    {
      guint64 pixel = first[i * stride];

      sum += ((pixel | pixel << 24) & 0x00ff00ff00ff00ffu) * taps->weights[i];
    }
  return (guint32) (sum >> 8 & 0xff00ff) | (guint32) (sum >> 32 & 0xff00ff00u);
}

static void
mix_rows (guint32 *to, const PienaPixels *from, const PienaTaps *taps)
{
  const guint32 *first = piena_pixels_row (from, taps->first);
  PienaQuadHalves weights[PIENA_MAX_TAPS];
  int x = 0, count = taps->count, width = from->width;
  gsize stride = from->stride;

  for (int i = 0; i < count; i++)
    weights[i] = (PienaQuadHalves){ 0 } + taps->weights[i];
  for (; x + 4 <= width; x += 4)
    {
      PienaQuadHalves even = (PienaQuadHalves){ 0 } + 0x80, odd = even;

      for (int i = 0; i < count; i++)
        {
          PienaQuadHalves pixels = (PienaQuadHalves) * (const PienaQuad *) (first + i * stride + x);

          even += (pixels & 0xff) * weights[i];
          odd += (pixels >> 8) * weights[i];
        }
      *(PienaQuad *) (to + x) = (PienaQuad) (even >> 8 | (odd & 0xff00));
    }
  for (; x < width; x++)
    to[x] = mix_pixels (first + x, stride, taps);
}

void
piena_resample (const PienaPixels *to, const PienaPixels *from, const PienaAxis *across,
                const PienaAxis *down)
{
  g_autofree guint32 *mixed = g_new (guint32, from->width);
  const PienaTaps *columns = across->taps;
  int width = to->width;

  for (int y = 0; y < to->height; y++)
    {
      const PienaTaps *taps = &down->taps[y];
      guint32 *row = piena_pixels_row (to, y);

      if (down->single && y > 0 && taps[-1].first == taps->first)
        piena_span_copy (row, row - to->stride, width);
      else if (down->single)
        {
          const guint32 *samples = piena_pixels_row (from, taps->first);

          for (int x = 0; x < width; x++)
            row[x] = samples[columns[x].first];
        }
      else
        {
          mix_rows (mixed, from, taps);
          for (int x = 0; x < width; x++)
            row[x] = mix_pixels (mixed + columns[x].first, 1, &columns[x]);
        }
    }
}

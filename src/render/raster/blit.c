#include "render/raster/blit.h"

/* Pixels that are fetched at a time. */
#define RUN 256

PienaRaster
piena_raster_make_scratch (const PienaRaster *raster, PienaRect rect)
{
  PienaRaster scratch = *raster;

  scratch.pixels = piena_pixels_alloc (rect.width, rect.height);
  scratch.left += rect.x;
  scratch.top += rect.y;
  piena_pixels_fill (&scratch.pixels, 0);
  return scratch;
}

static int
clamp_extent (double value)
{
  return (int) CLAMP (value, -PIENA_MAX_EXTENT, PIENA_MAX_EXTENT);
}

void
piena_blit_set_warp (PienaBlit *blit, const PienaPlacement *placement, PienaPoint part)
{
  cairo_matrix_t m = { placement->xx, placement->yx, placement->xy,
                       placement->yy, placement->x0, placement->y0 };
  PienaPoint low, high;

  blit->flags |= PIENA_BLIT_WARPED;
  blit->box = PIENA_RECT (0, 0, 0, 0);
  cairo_matrix_scale (&m, part.x / blit->sprite->pixels.width, part.y / blit->sprite->pixels.height);
  if (cairo_matrix_invert (&m) != CAIRO_STATUS_SUCCESS)
    return;
  blit->warp = (PienaPlacement){ m.xx, m.yx, m.xy, m.yy, m.x0, m.y0 };

  /* A quarter turn leaves rounding errors that must not cost a pixel. */
  piena_placement_get_box (placement, part, &low, &high);
  blit->box.x = clamp_extent (floor (low.x + 1e-6));
  blit->box.y = clamp_extent (floor (low.y + 1e-6));
  blit->box.width = clamp_extent (ceil (high.x - 1e-6)) - blit->box.x;
  blit->box.height = clamp_extent (ceil (high.y - 1e-6)) - blit->box.y;
}

void
piena_blit_move_down (PienaBlit *blit, int pixels)
{
  blit->box.y += pixels;
  if (!(blit->flags & PIENA_BLIT_WARPED))
    return;
  blit->warp.x0 -= blit->warp.xy * pixels;
  blit->warp.y0 -= blit->warp.yy * pixels;
}

PienaRect
piena_blit_get_ink (const PienaBlit *blit)
{
  PienaRect ink = blit->sprite->ink;

  ink = blit->flags & PIENA_BLIT_WARPED
            ? blit->box
            : PIENA_RECT (blit->box.x + ink.x, blit->box.y + ink.y, ink.width, ink.height);
  return blit->flags & PIENA_BLIT_CLIPPED ? piena_clip_rect (&blit->clip, ink) : ink;
}

/* Columns and rows, counted from the map's origin. */
typedef struct
{
  int x0, y0, x1, y1;
} Range;

static inline Range
sample_range (const PienaRaster *raster, PienaRect rect)
{
  return (Range){
    piena_raster_column_from (raster, rect.x),
    piena_raster_row_from (raster, rect.y),
    piena_raster_column_from (raster, rect.x + rect.width),
    piena_raster_row_from (raster, rect.y + rect.height),
  };
}

static inline Range
range_intersect (Range a, Range b)
{
  return (Range){ MAX (a.x0, b.x0), MAX (a.y0, b.y0), MIN (a.x1, b.x1), MIN (a.y1, b.y1) };
}

/* Where a reduced sprite's corner goes. */
static inline int
round_to_sample (const PienaRaster *raster, int position)
{
  return (position + (1 << raster->reduction >> 1)) >> raster->reduction;
}

static inline gboolean
is_sampled (const PienaBlit *blit, const PienaRaster *raster)
{
  return blit->flags & PIENA_BLIT_WARPED || (blit->flags & PIENA_BLIT_CRISP && raster->reduction > 0);
}

static inline Range
get_range (const PienaBlit *blit, const PienaRaster *raster)
{
  Range window = { raster->left, raster->top, raster->left + raster->pixels.width,
                   raster->top + raster->pixels.height };
  PienaRect ink = blit->sprite->ink;
  Range range;

  if (blit->flags & PIENA_BLIT_WARPED)
    range = sample_range (raster, blit->box);
  else if (is_sampled (blit, raster))
    range =
        sample_range (raster, PIENA_RECT (blit->box.x + ink.x, blit->box.y + ink.y, ink.width, ink.height));
  else
    {
      int x = round_to_sample (raster, blit->box.x), y = round_to_sample (raster, blit->box.y);
      int n = raster->reduction, rest = (1 << n) - 1;

      range = (Range){ x + (ink.x >> n), y + (ink.y >> n), x + ((ink.x + ink.width + rest) >> n),
                       y + ((ink.y + ink.height + rest) >> n) };
    }
  if (blit->flags & PIENA_BLIT_CLIPPED)
    range = range_intersect (
        range, sample_range (raster, piena_clip_rect (&blit->clip,
                                                      piena_rect_grow (blit->box, 2 << raster->reduction))));
  return range_intersect (range, window);
}

PienaRect
piena_blit_get_reach (const PienaBlit *blit, const PienaRaster *raster)
{
  Range range = get_range (blit, raster);

  return PIENA_RECT (range.x0 - raster->left, range.y0 - raster->top, range.x1 - range.x0,
                     range.y1 - range.y0);
}

/* Narrows the columns from *@x0 to *@x1 to those that @clip holds in @row. */
static inline void
clip_row (const PienaClip *clip, const PienaRaster *raster, int row, int *x0, int *x1)
{
  double y = piena_raster_sample_y (raster, row) + 0.5, run = 1 / clip->slope;
  double from = MAX (clip->x0, MAX (clip->u0 - y, y - clip->v1) * run);
  double to = MIN (clip->x1, MIN (clip->u1 - y, y - clip->v0) * run);
  int first = piena_raster_column_from (
      raster, piena_round_up (CLAMP (from, -PIENA_MAX_EXTENT, PIENA_MAX_EXTENT) - 0.5));
  int end = piena_raster_column_from (raster,
                                      piena_round_up (CLAMP (to, -PIENA_MAX_EXTENT, PIENA_MAX_EXTENT) - 0.5));

  *x0 = MAX (*x0, first);
  *x1 = MIN (*x1, end);
}

static inline gboolean
is_plain (const PienaBlit *blit)
{
  return blit->tint == PIENA_WHITE && !(blit->flags & PIENA_BLIT_ERASE);
}

static void
put_span (const PienaBlit *blit, guint32 *to, const guint32 *from, int length)
{
  if (blit->flags & PIENA_BLIT_ERASE)
    piena_span_erase (to, from, length, blit->tint);
  else if (blit->tint != PIENA_WHITE)
    piena_span_over_tinted (to, from, length, blit->tint);
  else
    piena_span_over (to, from, length);
}

/* One pixel of the sprite, reduced as much as the raster, for each sample. */
static void
draw_aligned (const PienaBlit *blit, const PienaRaster *raster, Range range)
{
  const PienaSprite *sprite =
      raster->reduction ? piena_sprite_get_reduced (blit->sprite, raster->reduction) : blit->sprite;
  int left = round_to_sample (raster, blit->box.x), top = round_to_sample (raster, blit->box.y);
  gboolean plain = is_plain (blit), clipped = blit->flags & PIENA_BLIT_CLIPPED;

  if (G_UNLIKELY (sprite->paged))
    piena_paged_pixels_use (sprite->paged, &sprite->pixels, range.y0 - top, range.y1 - top);
  for (int y = range.y0; y < range.y1; y++)
    {
      PienaSpriteRow row = sprite->rows[y - top];
      int x0 = MAX (range.x0, left + row.start), x1 = MIN (range.x1, left + row.end);

      if (clipped)
        clip_row (&blit->clip, raster, y, &x0, &x1);
      if (x0 >= x1)
        continue;

      guint32 *to = piena_pixels_row (&raster->pixels, y - raster->top) + (x0 - raster->left);
      const guint32 *from = piena_pixels_row (&sprite->pixels, y - top) + (x0 - left);
      int length = x1 - x0;
      int solid = MAX (left + row.solid_start - x0, 0), solid_end = MIN (left + row.solid_end - x0, length);

      if (!plain || solid >= solid_end)
        {
          put_span (blit, to, from, length);
          continue;
        }
      piena_span_copy (to + solid, from + solid, solid_end - solid);
      if (solid > 0)
        piena_span_over (to, from, solid);
      if (solid_end < length)
        piena_span_over (to + solid_end, from + solid_end, length - solid_end);
    }
}

/* The alpha of the very pixel that is sampled, and the average colour around it. */
static void
draw_crisp (const PienaBlit *blit, const PienaRaster *raster, Range range)
{
  const PienaSprite *sprite = blit->sprite;
  const PienaPixels *colours = piena_sprite_get_colours (blit->sprite, raster->reduction);
  int n = raster->reduction, left = blit->box.x;
  gboolean plain = is_plain (blit), clipped = blit->flags & PIENA_BLIT_CLIPPED;

  for (int y = range.y0; y < range.y1; y++)
    {
      int v = piena_raster_sample_y (raster, y) - blit->box.y;
      PienaSpriteRow row = sprite->rows[v];
      int x0 = MAX (range.x0, piena_raster_column_from (raster, left + row.start));
      int x1 = MIN (range.x1, piena_raster_column_from (raster, left + row.end));

      if (clipped)
        clip_row (&blit->clip, raster, y, &x0, &x1);
      if (x0 >= x1)
        continue;

      int u = piena_raster_sample_x (raster, x0) - left, length = x1 - x0;
      guint32 *to = piena_pixels_row (&raster->pixels, y - raster->top) + (x0 - raster->left);
      const guint32 *from = piena_pixels_row (colours, v >> n) + (u >> n);

      if (plain && u >= row.solid_start && u + ((length - 1) << n) < row.solid_end)
        {
          piena_span_copy (to, from, length);
          continue;
        }

      const guint32 *full = piena_pixels_row (&sprite->pixels, v);
      for (int i = 0; i < length; i++, u += 1 << n)
        {
          guint32 alpha = full[u] >> 24, pixel = alpha == 255 ? from[i] : piena_pixel_scale (from[i], alpha);

          if (plain)
            to[i] = alpha == 255 ? pixel : piena_pixel_over (pixel, to[i]);
          else
            put_span (blit, to + i, &pixel, 1);
        }
    }
}

/* Warped sprites */

static inline guint32
mix (guint32 a, guint32 b, guint32 share)
{
  guint32 even = (a & 0xff00ff) * (256 - share) + (b & 0xff00ff) * share + 0x800080;
  guint32 odd = (a >> 8 & 0xff00ff) * (256 - share) + (b >> 8 & 0xff00ff) * share + 0x800080;

  return (even >> 8 & 0xff00ff) | (odd & 0xff00ff00u);
}

/* @u and @v lie within the pixels. */
static inline guint32
interpolate (const PienaPixels *pixels, double u, double v)
{
  int across = MAX ((int) (u * 256) - 128, 0), down = MAX ((int) (v * 256) - 128, 0);
  int x = across >> 8, right = MIN (x + 1, pixels->width - 1);
  const guint32 *upper = piena_pixels_row (pixels, down >> 8);
  const guint32 *lower = piena_pixels_row (pixels, MIN ((down >> 8) + 1, pixels->height - 1));

  return mix (mix (upper[x], upper[right], across & 255), mix (lower[x], lower[right], across & 255),
              down & 255);
}

/* How much the sprite is reduced before it is sampled. Down to half its size it keeps its own pixels. */
static int
choose_reduction (const PienaBlit *blit, const PienaRaster *raster)
{
  const PienaPlacement *warp = &blit->warp;
  double step = ldexp (sqrt (fabs (warp->xx * warp->yy - warp->xy * warp->yx)), raster->reduction);

  if (raster->reduction == 0 && step <= 2)
    return 0;
  return (int) CLAMP (log2 (step) + 0.3, 0, PIENA_MAX_REDUCTION);
}

static void
fetch_warped (const PienaBlit *blit, const PienaRaster *raster, int n, Range run, guint32 *to)
{
  const PienaPlacement *warp = &blit->warp;
  const PienaPixels *full = &blit->sprite->pixels;
  gboolean crisp = n > 0 && blit->flags & PIENA_BLIT_CRISP;
  const PienaPixels *source = crisp ? piena_sprite_get_colours (blit->sprite, n)
                                    : &piena_sprite_get_reduced (blit->sprite, n)->pixels;
  double y = piena_raster_sample_y (raster, run.y0) + 0.5, shrink = ldexp (1, -n);
  double u0 = warp->xy * y + warp->x0, v0 = warp->yy * y + warp->y0;

  for (int column = run.x0; column < run.x1; column++, to++)
    {
      double x = piena_raster_sample_x (raster, column) + 0.5, u = warp->xx * x + u0, v = warp->yx * x + v0;

      if (blit->flags & PIENA_BLIT_REPEAT_X)
        u -= floor (u / full->width) * full->width;
      if (blit->flags & PIENA_BLIT_REPEAT_Y)
        v -= floor (v / full->height) * full->height;

      if (!(u >= 0 && u < full->width && v >= 0 && v < full->height))
        *to = 0;
      else if (crisp)
        *to = piena_pixel_scale (piena_pixels_row (source, (int) v >> n)[(int) u >> n],
                                 piena_pixels_row (full, (int) v)[(int) u] >> 24);
      else if (blit->flags & PIENA_BLIT_SMOOTH)
        *to = interpolate (source, u * shrink, v * shrink);
      else
        *to = piena_pixels_row (source, (int) v >> n)[(int) u >> n];
    }
}

/* Only paintings are large enough to be paged, and they are scaled but never turned. */
static void
use_warped_rows (const PienaBlit *blit, const PienaRaster *raster, Range range, int reduction)
{
  const PienaSprite *sprite = piena_sprite_get_reduced (blit->sprite, reduction);
  double first = blit->warp.yy * piena_raster_sample_y (raster, range.y0) + blit->warp.y0;
  double last = blit->warp.yy * piena_raster_sample_y (raster, range.y1) + blit->warp.y0;

  piena_paged_pixels_use (sprite->paged, &sprite->pixels, clamp_extent (fmin (first, last)) >> reduction,
                          (clamp_extent (fmax (first, last)) >> reduction) + 1);
}

static void
draw_warped (const PienaBlit *blit, const PienaRaster *raster, Range range)
{
  int reduction = choose_reduction (blit, raster);
  guint32 run[RUN];

  if (G_UNLIKELY (blit->sprite->paged))
    use_warped_rows (blit, raster, range, reduction);
  for (int y = range.y0; y < range.y1; y++)
    {
      int x0 = range.x0, x1 = range.x1;

      if (blit->flags & PIENA_BLIT_CLIPPED)
        clip_row (&blit->clip, raster, y, &x0, &x1);
      for (int x = x0; x < x1; x += RUN)
        {
          int length = MIN (RUN, x1 - x);

          fetch_warped (blit, raster, reduction, (Range){ x, y, x + length, y + 1 }, run);
          put_span (blit, piena_pixels_row (&raster->pixels, y - raster->top) + (x - raster->left), run,
                    length);
        }
    }
}

void
piena_blit_draw (const PienaBlit *blit, const PienaRaster *raster)
{
  Range range = get_range (blit, raster);

  if (range.x0 >= range.x1 || range.y0 >= range.y1)
    return;
  if (blit->flags & PIENA_BLIT_WARPED)
    draw_warped (blit, raster, range);
  else if (is_sampled (blit, raster))
    draw_crisp (blit, raster, range);
  else
    draw_aligned (blit, raster, range);
}

#include "render/raster/view.h"

#include <math.h>

PienaRect
piena_view_get_rect (const PienaView *view, int margin)
{
  double left = (double) view->left - margin, top = (double) view->top - margin;
  PienaPoint low = { left / view->scale, top / view->scale };
  PienaPoint high = { (left + view->width + 2 * margin) / view->scale,
                      (top + view->height + 2 * margin) / view->scale };

  return piena_rect_intersect (
      piena_rect_between (low, high),
      PIENA_RECT (-PIENA_MAX_EXTENT, -PIENA_MAX_EXTENT, 2 * PIENA_MAX_EXTENT, 2 * PIENA_MAX_EXTENT));
}

PienaRect
piena_view_get_damage (const PienaView *view, PienaRect rect)
{
  double scale = view->scale, spread = PIENA_SPREAD + scale;
  double x0 = rect.x * scale - spread - (double) view->left, x1 = x0 + rect.width * scale + 2 * spread + 1;
  double y0 = rect.y * scale - spread - (double) view->top, y1 = y0 + rect.height * scale + 2 * spread + 1;
  int x = (int) CLAMP (x0, 0, view->width), y = (int) CLAMP (y0, 0, view->height);

  return PIENA_RECT (x, y, (int) CLAMP (x1, 0, view->width) - x, (int) CLAMP (y1, 0, view->height) - y);
}

static gint64
rescale (gint64 pixel, double factor)
{
  return (gint64) floor (((double) pixel + 0.5) * factor);
}

PienaView
piena_view_rescale (const PienaView *view, double scale)
{
  double factor = scale / view->scale;
  gint64 left = rescale (view->left, factor), top = rescale (view->top, factor);

  return (PienaView){ left, top,
                      (int) MIN (rescale (view->left + view->width - 1, factor) + 1 - left, G_MAXINT),
                      (int) MIN (rescale (view->top + view->height - 1, factor) + 1 - top, G_MAXINT), scale };
}

static gint64
round_down (gint64 value, int multiple)
{
  return value - (value % multiple + multiple) % multiple;
}

GArray *
piena_view_list_tiles (const PienaView *view, int width, int height)
{
  GArray *tiles = g_array_new (FALSE, FALSE, sizeof (PienaView));

  for (gint64 top = round_down (view->top, height); top < view->top + view->height; top += height)
    for (gint64 left = round_down (view->left, width); left < view->left + view->width; left += width)
      {
        PienaView tile = { left, top, width, height, view->scale };
        g_array_append_val (tiles, tile);
      }
  return tiles;
}

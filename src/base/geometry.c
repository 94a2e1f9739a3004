#include "base/geometry.h"

#include <math.h>

#define MAX_PIXEL 1e9

static int
floor_within (double value, double limit)
{
  return (int) floor (fmin (fmax (value, -limit), limit));
}

PienaCell
piena_spot_cell (PienaSpot spot)
{
  const double limit = 4.0 * PIENA_MAX_COORDINATE;

  return PIENA_CELL (floor_within (spot.pie, limit), floor_within (spot.na, limit));
}

PienaArea
piena_area_between (PienaCell a, PienaCell b)
{
  return PIENA_AREA (MIN (a.pie, b.pie), MIN (a.na, b.na), ABS (a.pie - b.pie) + 1, ABS (a.na - b.na) + 1);
}

PienaArea
piena_area_union (PienaArea a, PienaArea b)
{
  if (piena_area_is_empty (a))
    return b;
  if (piena_area_is_empty (b))
    return a;

  int pie = MIN (a.pie, b.pie), na = MIN (a.na, b.na);
  return PIENA_AREA (pie, na, MAX (a.pie + a.n_pie, b.pie + b.n_pie) - pie,
                     MAX (a.na + a.n_na, b.na + b.n_na) - na);
}

PienaArea
piena_area_intersect (PienaArea a, PienaArea b)
{
  if (!piena_area_overlaps (a, b))
    return PIENA_AREA (0, 0, 0, 0);

  int pie = MAX (a.pie, b.pie), na = MAX (a.na, b.na);
  return PIENA_AREA (pie, na, MIN (a.pie + a.n_pie, b.pie + b.n_pie) - pie,
                     MIN (a.na + a.n_na, b.na + b.n_na) - na);
}

PienaArea
piena_area_grow (PienaArea area, int cells)
{
  return PIENA_AREA (area.pie - cells, area.na - cells, area.n_pie + 2 * cells, area.n_na + 2 * cells);
}

PienaRect
piena_rect_between (PienaPoint a, PienaPoint b)
{
  int x = floor_within (fmin (a.x, b.x), MAX_PIXEL), y = floor_within (fmin (a.y, b.y), MAX_PIXEL);

  return PIENA_RECT (x, y, -floor_within (-fmax (a.x, b.x), MAX_PIXEL) - x,
                     -floor_within (-fmax (a.y, b.y), MAX_PIXEL) - y);
}

PienaRect
piena_rect_union (PienaRect a, PienaRect b)
{
  if (piena_rect_is_empty (a))
    return b;
  if (piena_rect_is_empty (b))
    return a;

  int x = MIN (a.x, b.x), y = MIN (a.y, b.y);
  return PIENA_RECT (x, y, MAX (a.x + a.width, b.x + b.width) - x, MAX (a.y + a.height, b.y + b.height) - y);
}

PienaRect
piena_rect_intersect (PienaRect a, PienaRect b)
{
  if (!piena_rect_overlaps (a, b))
    return PIENA_RECT (0, 0, 0, 0);

  int x = MAX (a.x, b.x), y = MAX (a.y, b.y);
  return PIENA_RECT (x, y, MIN (a.x + a.width, b.x + b.width) - x, MIN (a.y + a.height, b.y + b.height) - y);
}

PienaRect
piena_rect_grow (PienaRect rect, int pixels)
{
  return PIENA_RECT (rect.x - pixels, rect.y - pixels, rect.width + 2 * pixels, rect.height + 2 * pixels);
}

gboolean
piena_polygon_contains (const PienaSpot *corners, guint n_corners, PienaSpot spot)
{
  gboolean inside = FALSE;

  for (guint i = 0; i < n_corners; i++)
    {
      PienaSpot a = corners[i], b = corners[(i + 1) % n_corners];

      if ((a.na > spot.na) != (b.na > spot.na)
          && spot.pie < a.pie + (b.pie - a.pie) * (spot.na - a.na) / (b.na - a.na))
        inside = !inside;
    }
  return inside;
}

gboolean
piena_polyline_is_within (const PienaSpot *points, guint count, PienaSpot spot, double distance)
{
  for (guint i = 1; i < count; i++)
    {
      PienaSpot along = { points[i].pie - points[i - 1].pie, points[i].na - points[i - 1].na };
      PienaSpot to = { spot.pie - points[i - 1].pie, spot.na - points[i - 1].na };
      double share =
          (to.pie * along.pie + to.na * along.na) / fmax (1e-9, along.pie * along.pie + along.na * along.na);

      share = CLAMP (share, 0, 1);
      if (hypot (to.pie - share * along.pie, to.na - share * along.na) <= distance)
        return TRUE;
    }
  return FALSE;
}

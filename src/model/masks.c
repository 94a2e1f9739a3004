#include "model/masks.h"

#include <math.h>

/* The foot of a painted wall may be this many times as steep as the grid's lines. */
#define MAX_STEEPNESS 1.4

/* In map pixels. A guessed base has no corner that is closer than this to the line between its neighbours. */
#define MIN_BEND 3.0

gboolean
piena_outline_suits_mask (const GPtrArray *outline)
{
  PienaRect bounds = piena_rings_get_bounds (outline);

  return MAX (bounds.width, bounds.height) <= PIENA_MAX_MASK_SIDE;
}

PienaPoint
piena_object_get_mask_origin (const PienaObject *mask, const PienaGrid *grid, PienaPoint offset)
{
  PienaPoint vertex = piena_grid_project (grid, mask->at, 0);

  /* A vertex at half a pixel must not go to either side by rounding errors. */
  return PIENA_POINT (floor (vertex.x + offset.x + 0.55), floor (vertex.y + offset.y + 0.55));
}

GPtrArray *
piena_object_dup_mask_outline (const PienaObject *mask, const PienaGrid *grid, PienaPoint offset)
{
  return piena_rings_transform (mask->mask.outline, PIENA_POINT (1, 1),
                                piena_object_get_mask_origin (mask, grid, offset));
}

static PienaPoint
get_offset (const PienaObject *object, PienaMap *map)
{
  return piena_layer_get_effect (piena_map_get_layer (map, object->layer)).offset;
}

GArray *
piena_object_dup_mask_base (const PienaObject *mask, PienaMap *map)
{
  g_autoptr (GArray) spots = piena_object_get_outline (mask, NULL, piena_map_get_grid (map));
  GArray *base = g_array_new (FALSE, FALSE, sizeof (PienaPoint));
  PienaPoint offset = get_offset (mask, map);

  for (guint i = 0; i < spots->len; i++)
    {
      PienaPoint point = piena_grid_project (piena_map_get_grid (map), g_array_index (spots, PienaSpot, i),
                                             piena_map_get_object_level (map, mask));

      g_array_append_vals (base, &PIENA_POINT (point.x + offset.x, point.y + offset.y), 1);
    }
  return base;
}

/* Keeps the file's numbers short. */
static double
tidy (double number)
{
  return round (number * 1e6) / 1e6 + 0.0;
}

void
piena_object_set_mask (PienaObject *object, PienaMap *map, const GPtrArray *outline, const GArray *base,
                       PienaCell stand)
{
  const PienaGrid *grid = piena_map_get_grid (map);
  PienaPoint offset = get_offset (object, map);
  G_GNUC_UNUSED g_autoptr (GArray) old_points = object->points;
  G_GNUC_UNUSED g_autoptr (GPtrArray) old_outline = object->mask.outline;

  object->at = piena_cell_spot (stand);
  object->figure = PIENA_FIGURE_POLYLINE;
  object->rotation = 0;
  object->points = g_array_new (FALSE, FALSE, sizeof (PienaSpot));
  for (guint i = 0; i < base->len; i++)
    {
      PienaPoint point = g_array_index (base, PienaPoint, i);
      PienaSpot spot = piena_grid_unproject (grid, PIENA_POINT (point.x - offset.x, point.y - offset.y),
                                             piena_map_get_object_level (map, object));

      g_array_append_vals (object->points,
                           &PIENA_SPOT (tidy (spot.pie - stand.pie), tidy (spot.na - stand.na)), 1);
    }

  PienaPoint origin = piena_object_get_mask_origin (object, grid, offset);
  object->mask.outline =
      piena_rings_transform (outline, PIENA_POINT (1, 1), PIENA_POINT (-origin.x, -origin.y));
}

/* Guessing the base */

static int
compare_from_left (gconstpointer first, gconstpointer second)
{
  const PienaPoint *a = first, *b = second;

  return a->x != b->x ? (a->x > b->x) - (a->x < b->x) : (a->y > b->y) - (a->y < b->y);
}

/* How far @point lies below the line from @left to @right. */
static double
get_sag (PienaPoint left, PienaPoint point, PienaPoint right)
{
  return ((right.x - left.x) * (point.y - left.y) - (right.y - left.y) * (point.x - left.x))
         / fmax (hypot (right.x - left.x, right.y - left.y), 1e-9);
}

/* The lower half of the convex shape around @outline, from left to right. */
static GArray *
find_underside (const GPtrArray *outline)
{
  GArray *corners = g_array_new (FALSE, FALSE, sizeof (PienaPoint));
  guint count = 0;

  for (guint i = 0; i < outline->len; i++)
    g_array_append_vals (corners, ((GArray *) outline->pdata[i])->data, ((GArray *) outline->pdata[i])->len);
  g_array_sort (corners, compare_from_left);

  PienaPoint *points = (PienaPoint *) corners->data;
  for (guint i = 0; i < corners->len; i++)
    {
      while (count >= 2 && get_sag (points[count - 2], points[count - 1], points[i]) <= 0)
        count--;
      points[count++] = points[i];
    }
  return g_array_set_size (corners, count);
}

/* Appends the corners after @first and up to @last at which the line bends clearly. */
static void
append_bends (GArray *base, const PienaPoint *points, guint first, guint last)
{
  double most = MIN_BEND;
  guint bend = first;

  for (guint i = first + 1; i < last; i++)
    if (get_sag (points[first], points[i], points[last]) > most)
      most = get_sag (points[first], points[bend = i], points[last]);
  if (bend == first)
    {
      g_array_append_val (base, points[last]);
      return;
    }
  append_bends (base, points, first, bend);
  append_bends (base, points, bend, last);
}

static gboolean
is_gentle (PienaPoint left, PienaPoint right, const PienaGrid *grid)
{
  return fabs (right.y - left.y) * grid->cell_width <= MAX_STEEPNESS * (right.x - left.x) * grid->cell_height;
}

GArray *
piena_outline_guess_base (const GPtrArray *outline, const PienaGrid *grid)
{
  g_autoptr (GArray) underside = find_underside (outline);
  GArray *base = g_array_new (FALSE, FALSE, sizeof (PienaPoint));
  const PienaPoint *points = (const PienaPoint *) underside->data;
  guint first = 0;

  if (underside->len == 0)
    return base;
  for (guint i = 1; i < underside->len; i++)
    first = points[i].y > points[first].y ? i : first;

  guint last = first;
  while (first > 0 && is_gentle (points[first - 1], points[first], grid))
    first--;
  while (last + 1 < underside->len && is_gentle (points[last], points[last + 1], grid))
    last++;
  if (first == last)
    return g_array_append_vals (
        base,
        (PienaPoint[]){ { points[first].x - 2, points[first].y }, { points[first].x + 2, points[first].y } },
        2);
  g_array_append_val (base, points[first]);
  append_bends (base, points, first, last);
  return base;
}

#include "tools/handles.h"

#include "model/masks.h"

#include <math.h>

#define FINE_STEPS 32 /* a cell */

PienaObject *
piena_handles_find_object (PienaEditor *editor)
{
  const GArray *ids = piena_editor_get_objects (editor);
  PienaMap *map = piena_editor_get_map (editor);
  PienaObject *object = ids->len == 1 ? piena_map_get_object (map, g_array_index (ids, guint, 0)) : NULL;

  if (!object || object->tile || object->instance || object->upright || object->rotation != 0
      || object->figure == PIENA_FIGURE_POINT || object->figure == PIENA_FIGURE_TEXT
      || !piena_layer_is_editable (piena_map_get_layer (map, object->layer)))
    return NULL;
  return object;
}

static PienaPoint
get_offset (PienaMap *map, const PienaObject *object)
{
  return piena_layer_get_effect (piena_map_get_layer (map, object->layer)).offset;
}

/* Counted from `at`. A block's run clockwise from its top vertex. */
static PienaSpot
get_corner (const PienaObject *object, int handle)
{
  if (object->points)
    return g_array_index (object->points, PienaSpot, handle);
  return PIENA_SPOT (handle == 1 || handle == 2 ? object->size.pie : 0, handle >= 2 ? object->size.na : 0);
}

static int
count_own (const PienaObject *object)
{
  return object->points ? (int) object->points->len : 4;
}

/* The ring of a mask's @outline that holds @handle, which becomes the position in it. */
static GArray *
find_ring (const PienaObject *mask, const GPtrArray *outline, int *handle)
{
  guint ring = 0;

  for (*handle -= count_own (mask); *handle >= (int) ((GArray *) outline->pdata[ring])->len; ring++)
    *handle -= (int) ((GArray *) outline->pdata[ring])->len;
  return outline->pdata[ring];
}

/* The handle at the other end of the edge that begins at @handle, or -1. */
static int
get_next (const PienaObject *object, int handle)
{
  int within = handle;

  if (handle < count_own (object))
    return handle + 1 < count_own (object) ? handle + 1 : object->figure == PIENA_FIGURE_POLYLINE ? -1 : 0;

  const GArray *ring = find_ring (object, object->mask.outline, &within);
  return within + 1 < (int) ring->len ? handle + 1 : handle - within;
}

GArray *
piena_handles_list (PienaMap *map, const PienaObject *object)
{
  GArray *points = g_array_new (FALSE, FALSE, sizeof (PienaPoint));
  PienaPoint offset = get_offset (map, object);

  for (int i = 0; i < count_own (object); i++)
    {
      PienaSpot corner = get_corner (object, i);
      PienaPoint point = piena_grid_project (
          piena_map_get_grid (map), PIENA_SPOT (object->at.pie + corner.pie, object->at.na + corner.na),
          piena_map_get_object_level (map, object));

      g_array_append_vals (points, &PIENA_POINT (point.x + offset.x, point.y + offset.y), 1);
    }
  if (!piena_object_is_mask (object))
    return points;

  g_autoptr (GPtrArray) outline = piena_object_dup_mask_outline (object, piena_map_get_grid (map), offset);
  for (guint i = 0; i < outline->len; i++)
    g_array_append_vals (points, ((GArray *) outline->pdata[i])->data, ((GArray *) outline->pdata[i])->len);
  return points;
}

static double
distance_to_segment (PienaPoint point, PienaPoint a, PienaPoint b)
{
  double dx = b.x - a.x, dy = b.y - a.y, square = dx * dx + dy * dy;
  double along = square > 0 ? CLAMP (((point.x - a.x) * dx + (point.y - a.y) * dy) / square, 0, 1) : 0;

  return hypot (point.x - a.x - along * dx, point.y - a.y - along * dy);
}

/* Of the handles, or of the edges that begin at them. */
static int
find_nearest (PienaMap *map, const PienaObject *object, PienaPoint point, double tolerance, gboolean of_edges)
{
  g_autoptr (GArray) points = piena_handles_list (map, object);
  int nearest = -1;

  for (guint i = 0; i < points->len; i++)
    {
      int end = of_edges ? get_next (object, (int) i) : (int) i;
      double distance = end < 0 ? INFINITY
                                : distance_to_segment (point, g_array_index (points, PienaPoint, i),
                                                       g_array_index (points, PienaPoint, end));

      if (distance <= tolerance)
        nearest = (int) i;
      tolerance = fmin (tolerance, distance);
    }
  return nearest;
}

int
piena_handles_find (PienaMap *map, const PienaObject *object, PienaPoint point, double tolerance)
{
  return find_nearest (map, object, point, tolerance, FALSE);
}

int
piena_handles_find_edge (PienaMap *map, const PienaObject *object, PienaPoint point, double tolerance)
{
  return find_nearest (map, object, point, tolerance, TRUE);
}

static double
snap_position (const PienaObject *object, double position, gboolean snap)
{
  position = CLAMP (position, -PIENA_MAX_COORDINATE, PIENA_MAX_COORDINATE);
  if (!snap || piena_object_is_mask (object))
    return round (position * FINE_STEPS) / FINE_STEPS;
  return object->figure == PIENA_FIGURE_POLYLINE ? floor (position) + 0.5 : round (position);
}

/* The corner that shows at @point, counted from `at`. */
static PienaSpot
corner_at (PienaMap *map, const PienaObject *object, PienaPoint point, gboolean snap)
{
  PienaPoint offset = get_offset (map, object);
  PienaSpot spot =
      piena_grid_unproject (piena_map_get_grid (map), PIENA_POINT (point.x - offset.x, point.y - offset.y),
                            piena_map_get_object_level (map, object));

  return PIENA_SPOT (snap_position (object, spot.pie, snap) - object->at.pie + 0.0,
                     snap_position (object, spot.na, snap) - object->at.na + 0.0);
}

static PienaObject *
copy_with_own_points (const PienaObject *object)
{
  PienaObject *copy = piena_object_copy (object);

  g_array_unref (copy->points);
  copy->points = g_array_copy (object->points);
  return copy;
}

static PienaObject *
copy_with_own_outline (const PienaObject *mask)
{
  PienaObject *copy = piena_object_copy (mask);

  g_ptr_array_unref (copy->mask.outline);
  copy->mask.outline = piena_rings_transform (mask->mask.outline, PIENA_POINT (1, 1), PIENA_POINT (0, 0));
  return copy;
}

/* Puts a corner of the outline at @point: the one at @handle, or else a new one after it. */
static PienaObject *
put_outline_corner (PienaMap *map, const PienaObject *mask, int handle, PienaPoint point, gboolean is_new)
{
  PienaPoint origin = piena_object_get_mask_origin (mask, piena_map_get_grid (map), get_offset (map, mask));
  PienaPoint corner = { round (point.x) - origin.x + 0.0, round (point.y) - origin.y + 0.0 };
  g_autoptr (PienaObject) copy = copy_with_own_outline (mask);
  GArray *ring = find_ring (mask, copy->mask.outline, &handle);

  if (is_new)
    g_array_insert_val (ring, handle + 1, corner);
  else
    g_array_index (ring, PienaPoint, handle) = corner;
  return piena_outline_suits_mask (copy->mask.outline) ? g_steal_pointer (&copy) : piena_object_copy (mask);
}

static PienaObject *
remove_outline_corner (const PienaObject *mask, int handle)
{
  g_autoptr (PienaObject) copy = copy_with_own_outline (mask);
  GArray *ring = find_ring (mask, copy->mask.outline, &handle);

  return g_array_remove_index (ring, handle)->len >= 3 ? g_steal_pointer (&copy) : NULL;
}

PienaObject *
piena_handles_move (PienaMap *map, const PienaObject *object, int handle, PienaPoint point, gboolean snap)
{
  PienaSpot corner = corner_at (map, object, point, snap);

  if (handle >= count_own (object))
    return put_outline_corner (map, object, handle, point, FALSE);
  if (object->points)
    {
      PienaObject *copy = copy_with_own_points (object);

      g_array_index (copy->points, PienaSpot, handle) = corner;
      return copy;
    }

  PienaObject *copy = piena_object_copy (object);
  PienaSpot fixed = get_corner (object, (handle + 2) % 4);
  double least = snap ? 1 : 1.0 / FINE_STEPS;

  copy->at.pie += fmin (corner.pie, fixed.pie);
  copy->at.na += fmin (corner.na, fixed.na);
  copy->size =
      PIENA_SPOT (fmax (fabs (corner.pie - fixed.pie), least), fmax (fabs (corner.na - fixed.na), least));
  return copy;
}

PienaObject *
piena_handles_insert (PienaMap *map, const PienaObject *object, int edge, PienaPoint point)
{
  if (edge >= count_own (object))
    return put_outline_corner (map, object, edge, point, TRUE);
  if (!object->points)
    return NULL;

  PienaObject *copy = copy_with_own_points (object);
  PienaSpot corner = corner_at (map, object, point, TRUE);
  g_array_insert_val (copy->points, edge + 1, corner);
  return copy;
}

PienaObject *
piena_handles_remove (const PienaObject *object, int handle)
{
  if (handle >= count_own (object))
    return remove_outline_corner (object, handle);
  if (!object->points || object->points->len <= (object->figure == PIENA_FIGURE_POLYGON ? 3 : 2))
    return NULL;

  PienaObject *copy = copy_with_own_points (object);
  g_array_remove_index (copy->points, handle);
  return copy;
}

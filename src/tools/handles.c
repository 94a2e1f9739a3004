#include "tools/handles.h"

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

GArray *
piena_handles_list (PienaMap *map, const PienaObject *object)
{
  GArray *points = g_array_new (FALSE, FALSE, sizeof (PienaPoint));
  PienaPoint offset = get_offset (map, object);

  for (int i = 0; i < (object->points ? (int) object->points->len : 4); i++)
    {
      PienaSpot corner = get_corner (object, i);
      PienaPoint point = piena_grid_project (
          piena_map_get_grid (map), PIENA_SPOT (object->at.pie + corner.pie, object->at.na + corner.na),
          piena_map_get_object_level (map, object));

      g_array_append_vals (points, &PIENA_POINT (point.x + offset.x, point.y + offset.y), 1);
    }
  return points;
}

static double
distance_to_segment (PienaPoint point, PienaPoint a, PienaPoint b)
{
  double dx = b.x - a.x, dy = b.y - a.y, square = dx * dx + dy * dy;
  double along = square > 0 ? CLAMP (((point.x - a.x) * dx + (point.y - a.y) * dy) / square, 0, 1) : 0;

  return hypot (point.x - a.x - along * dx, point.y - a.y - along * dy);
}

/* Of the segments from each handle to the one @span further. */
static int
find_nearest (PienaMap *map, const PienaObject *object, PienaPoint point, double tolerance, guint span)
{
  g_autoptr (GArray) points = piena_handles_list (map, object);
  int nearest = -1;

  for (guint i = 0; i + (object->figure == PIENA_FIGURE_POLYLINE ? span : 0) < points->len; i++)
    {
      double distance = distance_to_segment (point, g_array_index (points, PienaPoint, i),
                                             g_array_index (points, PienaPoint, (i + span) % points->len));

      if (distance <= tolerance)
        nearest = (int) i;
      tolerance = fmin (tolerance, distance);
    }
  return nearest;
}

int
piena_handles_find (PienaMap *map, const PienaObject *object, PienaPoint point, double tolerance)
{
  return find_nearest (map, object, point, tolerance, 0);
}

int
piena_handles_find_edge (PienaMap *map, const PienaObject *object, PienaPoint point, double tolerance)
{
  return find_nearest (map, object, point, tolerance, 1);
}

static double
snap_position (const PienaObject *object, double position, gboolean snap)
{
  position = CLAMP (position, -PIENA_MAX_COORDINATE, PIENA_MAX_COORDINATE);
  if (!snap)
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

PienaObject *
piena_handles_move (PienaMap *map, const PienaObject *object, int handle, PienaPoint point, gboolean snap)
{
  PienaSpot corner = corner_at (map, object, point, snap);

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
  if (!object->points || object->points->len <= (object->figure == PIENA_FIGURE_POLYGON ? 3 : 2))
    return NULL;

  PienaObject *copy = copy_with_own_points (object);
  g_array_remove_index (copy->points, handle);
  return copy;
}

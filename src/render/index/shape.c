#include "render/index/shape.h"

#include "model/roles.h"

#include <math.h>

static PienaMarkerKind
get_kind (const PienaObject *object, const PienaDefinitions *definitions)
{
  switch (piena_object_find_role (object, NULL, definitions))
    {
    case PIENA_ROLE_SPAWN:
      return PIENA_MARKER_SPAWN;
    case PIENA_ROLE_NPC:
      return PIENA_MARKER_NPC;
    case PIENA_ROLE_TELEPORT:
      return PIENA_MARKER_TELEPORT;
    default:
      return piena_object_is_interactive (object, NULL) ? PIENA_MARKER_HOTSPOT : PIENA_MARKER_PLAIN;
    }
}

void
piena_object_shape_clear (PienaObjectShape *shape)
{
  g_array_unref (shape->corners);
}

PienaObjectShape
piena_object_shape_make (const PienaObject *object, PienaMap *map, PienaPoint vertex)
{
  const PienaGrid *grid = piena_map_get_grid (map);
  const PienaDefinitions *definitions = piena_map_get_definitions (map);
  g_autoptr (GArray) spots = piena_object_get_outline (object, NULL, grid);
  gboolean is_point = object->figure == PIENA_FIGURE_POINT;
  PienaObjectShape shape = {
    .corners = g_array_new (FALSE, FALSE, sizeof (PienaPoint)),
    .closed = object->figure != PIENA_FIGURE_POLYLINE,
    .radius = fmax (0.28 * MIN (grid->cell_width, grid->cell_height), 5),
    .kind = get_kind (object, definitions),
    .colour = definitions && object->class_name
                  ? piena_definitions_get_colour (definitions, object->class_name)
                  : 0,
  };

  if (is_point)
    {
      PienaSpot first = piena_cell_spot (piena_object_get_cell (object));
      PienaSpot cell[] = {
        first, { first.pie + 1, first.na }, { first.pie + 1, first.na + 1 }, { first.pie, first.na + 1 }
      };

      g_array_append_vals (g_array_set_size (spots, 0), cell, G_N_ELEMENTS (cell));
    }
  for (guint i = 0; i < spots->len; i++)
    {
      PienaSpot spot = g_array_index (spots, PienaSpot, i);
      PienaPoint corner =
          piena_grid_project (grid, PIENA_SPOT (spot.pie - object->at.pie, spot.na - object->at.na), 0);

      corner = PIENA_POINT (vertex.x + corner.x, vertex.y + corner.y);
      shape.badge =
          PIENA_POINT (shape.badge.x + corner.x / spots->len, shape.badge.y + corner.y / spots->len);
      g_array_append_val (shape.corners, corner);
    }

  /* A shape of no size would have nothing to see or click. */
  gboolean has_no_size =
      spots->len == 1 || (!object->points && object->size.pie == 0 && object->size.na == 0);
  shape.pinned = shape.kind == PIENA_MARKER_PLAIN && (is_point || has_no_size);
  shape.has_badge =
      shape.pinned
      || (shape.kind != PIENA_MARKER_PLAIN && shape.closed && object->figure != PIENA_FIGURE_TEXT);
  if (shape.pinned)
    {
      shape.radius *= 0.7;
      shape.badge = PIENA_POINT (vertex.x, vertex.y - 2 * shape.radius);
    }
  return shape;
}

PienaRect
piena_object_shape_get_box (const PienaObject *object, PienaMap *map, PienaPoint vertex)
{
  g_auto (PienaObjectShape) shape = piena_object_shape_make (object, map, vertex);
  double reach = shape.has_badge ? shape.radius : 0;
  PienaPoint low = { shape.badge.x - reach, shape.badge.y - reach },
             high = { shape.badge.x + reach, shape.badge.y + reach };

  for (guint i = 0; i < shape.corners->len; i++)
    {
      PienaPoint corner = g_array_index (shape.corners, PienaPoint, i);

      low = PIENA_POINT (fmin (low.x, corner.x), fmin (low.y, corner.y));
      high = PIENA_POINT (fmax (high.x, corner.x), fmax (high.y, corner.y));
    }
  return piena_rect_grow (piena_rect_between (low, high), 1);
}

static double
distance_to_segment (PienaPoint point, PienaPoint a, PienaPoint b)
{
  double dx = b.x - a.x, dy = b.y - a.y, length = dx * dx + dy * dy;
  double along = length > 0 ? CLAMP (((point.x - a.x) * dx + (point.y - a.y) * dy) / length, 0, 1) : 0;

  return hypot (a.x + along * dx - point.x, a.y + along * dy - point.y);
}

gboolean
piena_object_shape_is_hit (const PienaObject *object, PienaMap *map, PienaPoint vertex, PienaPoint point,
                           double tolerance)
{
  g_auto (PienaObjectShape) shape = piena_object_shape_make (object, map, vertex);
  const PienaGrid *grid = piena_map_get_grid (map);
  const PienaPoint *corners = (const PienaPoint *) shape.corners->data;
  guint count = shape.corners->len;

  if (shape.has_badge && hypot (point.x - shape.badge.x, point.y - shape.badge.y) <= shape.radius)
    return TRUE;
  if (shape.pinned)
    return distance_to_segment (point, vertex, shape.badge) <= fmax (tolerance, shape.radius / 2);
  for (guint i = shape.closed ? 0 : 1; i < count; i++)
    if (distance_to_segment (point, corners[(i + count - 1) % count], corners[i]) <= tolerance)
      return TRUE;

  PienaSpot apart = piena_grid_unproject (grid, PIENA_POINT (point.x - vertex.x, point.y - vertex.y), 0);
  return shape.closed
         && piena_object_contains (object, NULL, grid,
                                   PIENA_SPOT (object->at.pie + apart.pie, object->at.na + apart.na));
}

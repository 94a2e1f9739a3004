#include "model/object.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define ARC_STEPS 8 /* corners in a quarter of an ellipse */
#define BEHIND 1e-4 /* cells */
#define TOUCH 1e-6  /* cells; an edge that rounding put just across a line does not touch the next cell */

PienaObject *
piena_object_new (void)
{
  static const PienaObject blank = { .visible = TRUE, .scale = { 1, 1 }, .opacity = 1 };

  return piena_object_copy (&blank);
}

PienaObject *
piena_object_copy (const PienaObject *object)
{
  PienaObject *copy = g_memdup2 (object, sizeof *object);

  g_atomic_ref_count_init (&copy->refs);
  copy->name = g_strdup (object->name);
  copy->class_name = g_strdup (object->class_name);
  copy->text = g_strdup (object->text);
  for (int i = 0; i < PIENA_N_EVENTS; i++)
    copy->events[i] = g_strdup (object->events[i]);
  if (copy->points)
    g_array_ref (copy->points);
  if (copy->mask.outline)
    g_ptr_array_ref (copy->mask.outline);
  piena_properties_ref (copy->properties);
  piena_extra_ref (copy->extra);
  piena_prefab_instance_ref (copy->instance);
  piena_part_ref (copy->part);
  return copy;
}

PienaObject *
piena_object_ref (PienaObject *object)
{
  if (object)
    g_atomic_ref_count_inc (&object->refs);
  return object;
}

void
piena_object_unref (PienaObject *object)
{
  if (!object || !g_atomic_ref_count_dec (&object->refs))
    return;
  g_free (object->name);
  g_free (object->class_name);
  g_free (object->text);
  for (int i = 0; i < PIENA_N_EVENTS; i++)
    g_free (object->events[i]);
  g_clear_pointer (&object->points, g_array_unref);
  g_clear_pointer (&object->mask.outline, g_ptr_array_unref);
  piena_properties_unref (object->properties);
  g_clear_pointer (&object->extra, g_variant_unref);
  piena_prefab_instance_unref (object->instance);
  piena_part_unref (object->part);
  g_free (object);
}

void
piena_object_set_block (PienaObject *object, PienaArea area)
{
  const PienaSpot corners[] = { { area.pie, area.na },
                                { area.pie + area.n_pie, area.na },
                                { area.pie + area.n_pie, area.na + area.n_na },
                                { area.pie, area.na + area.n_na } };

  g_clear_pointer (&object->points, g_array_unref);
  object->points =
      g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (PienaSpot)), corners, G_N_ELEMENTS (corners));
  object->figure = PIENA_FIGURE_POLYGON;
  object->tile = 0;
  object->size = PIENA_SPOT (0, 0);
  object->rotation = 0;
  object->upright = FALSE;
}

/* A box of @size whose corners are quarter ellipses of @radius. */
static void
append_box (GArray *corners, PienaSpot size, PienaSpot radius)
{
  int steps = radius.pie > 0 ? ARC_STEPS : 0;

  for (int quarter = 0; quarter < 4; quarter++)
    for (int i = 0; i <= steps; i++)
      {
        double angle = (quarter + 2 + (double) i / ARC_STEPS) * G_PI_2;
        PienaSpot corner = {
          (quarter == 1 || quarter == 2 ? size.pie - radius.pie : radius.pie) + radius.pie * cos (angle),
          (quarter >= 2 ? size.na - radius.na : radius.na) + radius.na * sin (angle),
        };
        g_array_append_val (corners, corner);
      }
}

static void
append_figure (GArray *corners, const PienaObject *object)
{
  PienaSpot size = object->size, none = { 0, 0 };
  double round = fmin (size.pie, size.na) / 2;

  if (object->figure == PIENA_FIGURE_AREA || object->figure == PIENA_FIGURE_TEXT)
    append_box (corners, size, none);
  else if (object->figure == PIENA_FIGURE_ELLIPSE)
    append_box (corners, size, PIENA_SPOT (size.pie / 2, size.na / 2));
  else if (object->figure == PIENA_FIGURE_CAPSULE)
    append_box (corners, size, PIENA_SPOT (round, round));
  else if (object->figure != PIENA_FIGURE_POINT && object->points && object->points->len > 0)
    g_array_append_vals (corners, object->points->data, object->points->len);
  else
    g_array_append_val (corners, none);
}

GArray *
piena_object_get_outline (const PienaObject *object, const PienaElement *element, const PienaGrid *grid)
{
  GArray *corners = g_array_new (FALSE, FALSE, sizeof (PienaSpot));
  gboolean in_pixels = !object->tile && (object->upright || object->figure == PIENA_FIGURE_TEXT);
  double angle = object->tile ? 0 : object->rotation * G_PI / 180, c = cos (angle), s = sin (angle);

  if (object->tile)
    append_box (corners, piena_cell_spot (piena_element_get_footprint (element, object->tile)),
                PIENA_SPOT (0, 0));
  else
    append_figure (corners, object);

  for (guint i = 0; i < corners->len; i++)
    {
      PienaSpot *corner = &g_array_index (corners, PienaSpot, i);

      if (in_pixels || angle != 0)
        {
          PienaPoint p =
              in_pixels ? PIENA_POINT (corner->pie, corner->na) : piena_grid_project (grid, *corner, 0);
          *corner = piena_grid_unproject (grid, PIENA_POINT (c * p.x - s * p.y, s * p.x + c * p.y), 0);
        }
      corner->pie += object->at.pie;
      corner->na += object->at.na;
    }
  return corners;
}

static PienaArea
area_touching (PienaSpot low, PienaSpot high)
{
  PienaCell first = piena_spot_cell (PIENA_SPOT (low.pie + TOUCH, low.na + TOUCH));
  PienaCell last = piena_spot_cell (PIENA_SPOT (high.pie - TOUCH, high.na - TOUCH));

  return piena_area_between (first, PIENA_CELL (MAX (first.pie, last.pie), MAX (first.na, last.na)));
}

/* A painting shows only the front of a thing. Its back is taken to be the base turned by half a turn, which
 * completes two walls to a house and an arc to a round tower. */
static GArray *
get_mask_ground (const PienaObject *mask, const PienaGrid *grid)
{
  GArray *corners = piena_object_get_outline (mask, NULL, grid);
  guint count = corners->len;
  PienaSpot first = g_array_index (corners, PienaSpot, 0),
            last = g_array_index (corners, PienaSpot, count - 1);

  for (guint i = 1; i + 1 < count && mask->figure == PIENA_FIGURE_POLYLINE; i++)
    {
      PienaSpot front = g_array_index (corners, PienaSpot, i);
      PienaSpot back = { first.pie + last.pie - front.pie, first.na + last.na - front.na };

      /* Behind an inner corner there is nothing to complete. */
      if (back.pie + back.na < front.pie + front.na)
        g_array_append_val (corners, back);
    }
  return corners;
}

static gboolean
mask_contains (const PienaObject *mask, const PienaGrid *grid, PienaSpot spot)
{
  g_autoptr (GArray) ground = get_mask_ground (mask, grid);
  g_autoptr (GArray) base = piena_object_get_outline (mask, NULL, grid);
  const PienaSpot *points = (const PienaSpot *) base->data;

  /* A base along the edges of cells belongs to those behind it. */
  PienaSpot centre = piena_cell_centre (piena_spot_cell (spot));
  return piena_polygon_contains ((const PienaSpot *) ground->data, ground->len, spot)
         || piena_polyline_is_within (points, base->len, PIENA_SPOT (centre.pie + BEHIND, centre.na + BEHIND),
                                      0.5)
         || piena_cell_equal (
             piena_spot_cell (spot),
             piena_spot_cell (PIENA_SPOT ((points[0].pie + points[base->len - 1].pie) / 2 - BEHIND,
                                          (points[0].na + points[base->len - 1].na) / 2 - BEHIND)));
}

PienaArea
piena_object_get_area (const PienaObject *object, const PienaElement *element, const PienaGrid *grid)
{
  if (object->tile)
    {
      PienaCell footprint = piena_element_get_footprint (element, object->tile);
      return area_touching (object->at,
                            PIENA_SPOT (object->at.pie + footprint.pie, object->at.na + footprint.na));
    }

  gboolean is_mask = piena_object_is_mask (object);
  g_autoptr (GArray) corners =
      is_mask ? get_mask_ground (object, grid) : piena_object_get_outline (object, element, grid);
  PienaSpot low = { INFINITY, INFINITY }, high = { -INFINITY, -INFINITY };
  for (guint i = 0; i < corners->len; i++)
    {
      PienaSpot corner = g_array_index (corners, PienaSpot, i);

      low = PIENA_SPOT (fmin (low.pie, corner.pie), fmin (low.na, corner.na));
      high = PIENA_SPOT (fmax (high.pie, corner.pie), fmax (high.na, corner.na));
    }
  if (is_mask)
    low = PIENA_SPOT (fmin (low.pie, high.pie - 2 * BEHIND), fmin (low.na, high.na - 2 * BEHIND));
  return area_touching (low, high);
}

gboolean
piena_object_contains (const PienaObject *object, const PienaElement *element, const PienaGrid *grid,
                       PienaSpot spot)
{
  if (piena_object_is_mask (object))
    return mask_contains (object, grid, spot);

  g_autoptr (GArray) corners = piena_object_get_outline (object, element, grid);

  if (object->tile || (object->figure != PIENA_FIGURE_POINT && object->figure != PIENA_FIGURE_POLYLINE))
    return piena_polygon_contains (&g_array_index (corners, PienaSpot, 0), corners->len, spot);

  for (guint i = 0; i < corners->len; i++)
    if (piena_cell_equal (piena_spot_cell (g_array_index (corners, PienaSpot, i)), piena_spot_cell (spot)))
      return TRUE;
  return FALSE;
}

PienaCell
piena_spot_nearest_cell (PienaSpot at)
{
  return piena_spot_cell (PIENA_SPOT (ceil (at.pie - 0.5), ceil (at.na - 0.5)));
}

PienaCell
piena_object_get_cell (const PienaObject *object)
{
  return object->tile ? piena_spot_nearest_cell (object->at) : piena_spot_cell (object->at);
}

char *
piena_object_dup_label (const PienaObject *object, const PienaElement *element)
{
  if (object->name && *object->name)
    return g_strdup (object->name);
  if (object->instance)
    return piena_prefab_dup_name (object->instance->prefab);
  if (element)
    return piena_element_dup_label (element);
  if (object->class_name && *object->class_name)
    return g_strdup (object->class_name);
  if (piena_object_is_mask (object))
    return g_strdup (_ ("Mask"));
  if (object->building.type == PIENA_BUILDING_WALL)
    return g_strdup (object->building.walls ? _ ("Wall") : _ ("Gap in a wall"));
  if (object->building.type != PIENA_BUILDING_NONE)
    return g_strdup (object->building.type == PIENA_BUILDING_ROOM ? _ ("Room") : _ ("Corridor"));
  return g_strdup_printf (_ ("Object %u"), object->id);
}

const char *
piena_event_name (PienaEvent event)
{
  static const char *const names[] = { "enter", "leave", "click" };

  return names[event];
}

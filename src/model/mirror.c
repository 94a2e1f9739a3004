#include "model/mirror.h"

#include "model/rings.h"

/* Subtracting from 0 keeps a negative zero out of the file. */
static PienaSpot
mirror_offset (PienaSpot offset, PienaMirror mirror)
{
  return mirror == PIENA_MIRROR_HORIZONTAL ? PIENA_SPOT (offset.na, offset.pie)
                                           : PIENA_SPOT (0 - offset.na, 0 - offset.pie);
}

PienaCell
piena_area_mirror_cell (PienaArea area, PienaCell cell, PienaCell size, PienaMirror mirror)
{
  int pie = cell.pie - area.pie, na = cell.na - area.na;

  return mirror == PIENA_MIRROR_HORIZONTAL
             ? PIENA_CELL (area.pie + na, area.na + pie)
             : PIENA_CELL (area.pie + area.n_na - na - size.na, area.na + area.n_pie - pie - size.pie);
}

static gboolean
is_upright (const PienaObject *object)
{
  return !object->tile && (object->upright || object->figure == PIENA_FIGURE_TEXT);
}

/* From `at` to the corner that the mirror makes the new `at`. */
static PienaSpot
far_corner (const PienaObject *object, const PienaElement *element, const PienaGrid *grid, PienaMirror mirror)
{
  gboolean across = mirror == PIENA_MIRROR_HORIZONTAL;

  if (is_upright (object))
    return piena_grid_unproject (
        grid, PIENA_POINT (across ? object->size.pie : 0, across ? 0 : object->size.na), 0);
  if (across || object->instance || (!object->tile && object->points))
    return PIENA_SPOT (0, 0);
  if (object->tile || object->figure == PIENA_FIGURE_POINT)
    return piena_cell_spot (piena_element_get_footprint (element, object->tile));
  return object->size;
}

void
piena_object_mirror (PienaObject *object, const PienaElement *element, const PienaGrid *grid, PienaSpot pivot,
                     PienaMirror mirror)
{
  PienaSpot corner = far_corner (object, element, grid, mirror);
  PienaSpot offset = mirror_offset (
      PIENA_SPOT (object->at.pie + corner.pie - pivot.pie, object->at.na + corner.na - pivot.na), mirror);

  object->at = PIENA_SPOT (pivot.pie + offset.pie, pivot.na + offset.na);
  object->rotation = 0 - object->rotation;
  object->offset.x = 0 - object->offset.x;
  if (object->tile)
    object->tile ^= PIENA_FLIP_H;
  if (object->instance)
    {
      PienaPrefabInstance *instance = piena_object_change_instance (object);

      /* In a mirror, its turn runs the other way. */
      instance->mirrored[mirror] ^= TRUE;
      instance->turns = (4 - instance->turns) % 4;
    }
  if (!is_upright (object))
    PIENA_SWAP (object->size.pie, object->size.na);
  if (object->mask.outline && mirror == PIENA_MIRROR_HORIZONTAL)
    {
      g_autoptr (GPtrArray) outline = object->mask.outline;

      object->mask.outline = piena_rings_transform (outline, PIENA_POINT (-1, 1), PIENA_POINT (0, 0));
    }
  if (!object->points)
    return;

  g_autoptr (GArray) old = object->points;
  object->points = g_array_copy (old);
  for (guint i = 0; i < old->len; i++)
    g_array_index (object->points, PienaSpot, i) = mirror_offset (g_array_index (old, PienaSpot, i), mirror);
}

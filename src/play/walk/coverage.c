#include "play/walk/coverage.h"

PienaArea
piena_object_get_cells (const PienaObject *object, PienaMap *map)
{
  if (!object->tile)
    return piena_object_get_area (object, NULL, piena_map_get_grid (map));

  PienaCell first = piena_object_get_cell (object);
  PienaCell footprint = piena_element_get_footprint (piena_map_get_element (map, object->tile), object->tile);
  return PIENA_AREA (first.pie, first.na, footprint.pie, footprint.na);
}

gboolean
piena_object_holds_cell (const PienaObject *object, PienaMap *map, PienaArea area, PienaCell cell)
{
  return piena_area_contains (area, cell)
         && (object->tile || (area.n_pie == 1 && area.n_na == 1)
             || piena_object_contains (object, NULL, piena_map_get_grid (map), piena_cell_centre (cell)));
}

PienaSpot
piena_object_unproject (const PienaObject *object, PienaMap *map, PienaPoint point)
{
  PienaPoint offset = piena_layer_get_effect (piena_map_get_layer (map, object->layer)).offset;

  return piena_grid_unproject (piena_map_get_grid (map), PIENA_POINT (point.x - offset.x, point.y - offset.y),
                               piena_map_get_object_level (map, object));
}

gboolean
piena_hotspot_shows_at (const PienaObject *hotspot, PienaMap *map, PienaPoint point)
{
  PienaSpot spot = piena_object_unproject (hotspot, map, point);

  if (hotspot->figure == PIENA_FIGURE_POINT)
    return piena_cell_equal (piena_spot_cell (spot), piena_object_get_cell (hotspot));
  return piena_object_contains (hotspot, NULL, piena_map_get_grid (map), spot);
}

PienaTile
piena_map_get_open_tile (PienaMap *map, PienaTile tile)
{
  const PienaElement *element = piena_map_get_element (map, tile);
  PienaTile open = element && element->open != PIENA_NO_ELEMENT
                       ? piena_tile_make (piena_tile_slot (tile), element->open) | (tile & PIENA_FLIPS)
                       : 0;

  return piena_map_get_element (map, open) ? open : 0;
}

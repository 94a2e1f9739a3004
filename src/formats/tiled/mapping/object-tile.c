#include "formats/tiled/mapping/object-tile.h"

#include "formats/tiled/mapping/coordinates.h"
#include "model/placement.h"

#include <math.h>

static PienaPoint
transposed (const PienaObjectTile *shown, PienaPoint point)
{
  return shown->tile & PIENA_FLIP_D ? PIENA_POINT (point.y, point.x) : point;
}

PienaPoint
piena_object_tile_get_scale (const PienaObjectTile *shown, PienaPoint box)
{
  PienaPoint drawn = piena_tileset_layout_fit (shown->layout, shown->part, box);
  PienaPoint size = piena_element_get_size (shown->element, shown->part);

  return transposed (shown,
                     PIENA_POINT (piena_tiled_tidy (drawn.x / size.x), piena_tiled_tidy (drawn.y / size.y)));
}

PienaPoint
piena_object_tile_get_box (const PienaObjectTile *shown, PienaPoint scale)
{
  PienaPoint size = piena_element_get_size (shown->element, shown->part);

  scale = transposed (shown, scale);
  return PIENA_POINT (size.x * scale.x, size.y * scale.y);
}

PienaPoint
piena_object_tile_get_pivot (const PienaObjectTile *shown, const PienaObject *object, PienaPoint box,
                             const PienaGrid *grid)
{
  if (!shown->element)
    return PIENA_POINT (0, grid->cell_height);

  const PienaTilesetLayout *layout = shown->layout;
  PienaPoint corner = piena_tiled_get_bottom_left (shown->element, shown->tile, grid, shown->part);
  PienaPoint drawn = piena_object_tile_get_box (shown, object->scale);
  double x = corner.x * object->scale.x + drawn.x / 2 + (layout->alignment.x - 0.5) * box.x
             - layout->offset.x * drawn.x / shown->part.x;
  double y = corner.y * object->scale.y - drawn.y / 2 + (layout->alignment.y - 0.5) * box.y
             - layout->offset.y * drawn.y / shown->part.y;
  double angle = object->rotation * G_PI / 180;

  return PIENA_POINT (cos (angle) * x - sin (angle) * y, sin (angle) * x + cos (angle) * y);
}

gboolean
piena_object_tile_is_from_tiled (const PienaObjectTile *shown)
{
  return !shown->element
         || (shown->element->flips_in_box && piena_cell_equal (shown->element->footprint, PIENA_CELL (1, 1)));
}

PienaPoint
piena_object_tile_get_usual_offset (const PienaObjectTile *shown, PienaPoint pivot, PienaPoint box,
                                    const PienaGrid *grid)
{
  if (!shown->element || !piena_object_tile_is_from_tiled (shown))
    return PIENA_POINT (0, 0);
  return PIENA_POINT (piena_tiled_tidy ((shown->layout->alignment.x - 0.5) * box.x - pivot.x),
                      piena_tiled_tidy (grid->cell_height - pivot.y));
}

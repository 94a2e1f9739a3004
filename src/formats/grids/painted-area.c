#include "formats/grids/painted-area.h"

#include "render/art/decode.h"

#include <math.h>

/* A smaller share of the map is a decal, and no painting. */
#define LEAST_SHARE 0.25

static double
count_pixels (PienaRect rect)
{
  return (double) rect.width * rect.height;
}

static PienaRect
measure_layer (PienaLayer *layer)
{
  const PienaLayerInfo *info = piena_layer_get_info (layer);

  if (!info->image || info->repeat_x || info->repeat_y)
    return (PienaRect){ 0 };

  PienaPoint size = piena_image_measure (info->image), offset = piena_layer_get_effect (layer).offset;
  if (size.x == 0)
    size = PIENA_POINT (info->image->width, info->image->height);
  return PIENA_RECT ((int) round (offset.x), (int) round (offset.y),
                     (int) round (MIN (size.x * info->scale.x, PIENA_MAX_EXTENT)),
                     (int) round (MIN (size.y * info->scale.y, PIENA_MAX_EXTENT)));
}

PienaRect
piena_map_find_painted_area (PienaMap *map, gboolean *is_painting)
{
  const PienaGrid *grid = piena_map_get_grid (map);
  g_autoptr (GPtrArray) layers = piena_map_list_layers (map);
  PienaRect largest = { 0 }, cells = grid->shape == PIENA_SHAPE_INFINITE
                                         ? piena_grid_area_bounds (grid, piena_map_get_area (map))
                                         : piena_grid_get_bounds (grid);

  for (guint i = 0; i < layers->len; i++)
    {
      PienaRect rect = measure_layer (layers->pdata[i]);

      if (count_pixels (rect) > count_pixels (largest))
        largest = rect;
    }

  /* The margin that cells leave around a small painting does not count. */
  PienaRect with_margin = piena_rect_grow (largest, 2 * MAX (grid->cell_width, grid->cell_height));
  gboolean found =
      !piena_rect_is_empty (largest) && count_pixels (with_margin) >= LEAST_SHARE * count_pixels (cells);
  if (is_painting)
    *is_painting = found;
  return found ? largest : cells;
}

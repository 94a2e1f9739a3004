#include "render/list/traversal.h"

/* In samples. Elevation is ignored from where a sample spans this many cells and all hills no more than the
 * second number; then whole rows of tiles between samples can be skipped. */
#define FAR_CELLS 2
#define LOW_HILL_SAMPLES 4

void
piena_traversal_init (PienaTraversal *traversal, const PienaSceneState *state, const PienaDrawQuery *query)
{
  const PienaRaster *raster = query->raster;
  const PienaLevels all = state->heights->all;
  int step = 1 << raster->reduction;
  int x = piena_raster_sample_x (raster, raster->left), y = piena_raster_sample_y (raster, raster->top);

  traversal->state = state;
  traversal->grid = state->grid;
  traversal->query = query;
  traversal->rect =
      PIENA_RECT (x, y, piena_raster_sample_x (raster, raster->left + raster->pixels.width - 1) + 1 - x,
                  piena_raster_sample_y (raster, raster->top + raster->pixels.height - 1) + 1 - y);
  traversal->wide = piena_rect_grow (traversal->rect, raster->reduction ? 2 * step : 0);
  traversal->coarse = query->draft && step >= state->grid->cell_width;
  traversal->ignores_hills = traversal->coarse
                             || (step > FAR_CELLS * state->grid->cell_height && !state->display.cutaway
                                 && MAX (all.high, -all.low) * state->grid->rise <= LOW_HILL_SAMPLES * step);
  traversal->sorts_all = query->for_characters && !piena_scene_state_has_depth_layer (state);
  traversal->ground = piena_heights_make_cursor (state->heights);
}

void
piena_traversal_find_levels (PienaTraversal *traversal, PienaPoint offset, PienaRect overhang)
{
  PienaRect rect = traversal->wide;

  overhang = piena_rect_union (overhang, PIENA_RECT ((int) offset.x - 1, (int) offset.y - 1, 2, 2));
  traversal->levels =
      traversal->ignores_hills
          ? (PienaLevels){ 0, 0 }
          : piena_heights_get_levels_in_rect (
              traversal->state->heights,
              PIENA_RECT (rect.x - overhang.x - overhang.width, rect.y - overhang.y - overhang.height,
                          rect.width + overhang.width, rect.height + overhang.height));
}

gboolean
piena_traversal_is_grounded (PienaTraversal *traversal, const PienaFooting *footing)
{
  if (traversal->state->heights->all.low >= footing->base)
    return TRUE;
  PIENA_FOR_CELLS (cell, footing->cells)
    if (piena_heights_get_level (traversal->state->heights, &traversal->ground, cell) < footing->base)
      return FALSE;
  return TRUE;
}

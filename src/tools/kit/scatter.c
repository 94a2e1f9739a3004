#include "base/random.h"
#include "tools/parts.h"

static gboolean
prepare (PienaToolContext *context, GError **error)
{
  gboolean ready = piena_prepare_things (context, error);

  context->plan.label = _ ("Scatter");
  context->plan.size = context->options.spread;
  context->plan.confined = TRUE;
  return ready;
}

static const char *
kind_of_ground (PienaToolContext *context, PienaLayer *ground, PienaCell cell)
{
  const PienaElement *element =
      ground ? piena_map_get_element (context->map, piena_cells_get (piena_layer_get_cells (ground), cell))
             : NULL;

  return element ? element->kind : NULL;
}

static void
apply (PienaToolContext *context, const PienaCells *region)
{
  PienaLayer *layer = piena_editor_find_layer (context->editor, PIENA_LAYER_TILES);
  const char *kind = kind_of_ground (context, layer, piena_spot_cell (context->first_aim.at));
  g_autoptr (GArray) cells = piena_region_list (region);
  g_autoptr (PienaCells) starts = piena_cells_new (), ground = piena_cells_new ();

  for (guint i = 0; i < cells->len; i++)
    {
      PienaCell start = g_array_index (cells, PienaCell, i);
      PienaTile tile = piena_mix_choose (context->plan.mix, start);
      PienaCell size = piena_element_get_footprint (piena_map_get_element (context->map, tile), tile);
      PienaArea footprint = { start.pie, start.na, size.pie, size.na };

      /* With the mix's own seed, the cells that are tried would all get its first element. */
      if (piena_random_at (~context->seed, start) >= context->options.density)
        continue;
      piena_cells_set (starts, start, 1);
      PIENA_FOR_CELLS (cell, footprint)
        piena_cells_set (ground, cell, g_strcmp0 (kind_of_ground (context, layer, cell), kind) == 0);
    }
  piena_region_clip (ground, piena_map_get_grid (context->map));
  piena_tool_context_place_over (context, starts, ground);
}

static const PienaInk ink = { .prepare = prepare, .apply = apply };

const PienaTool piena_tool_scatter = {
  .id = "scatter",
  .label = N_ ("Scatter"),
  .hint =
      N_ ("Drag to scatter the chosen elements. They keep to the kind of ground where the stroke begins."),
  .icon = "piena-scatter-symbolic",
  .shortcut = "a",
  .options = PIENA_OPTION_ELEMENTS | PIENA_OPTION_SPREAD,
  .gesture = &piena_gesture_stroke,
  .shape = piena_shape_line,
  .ink = &ink,
};

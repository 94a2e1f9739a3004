#include "edit/editor/targets.h"
#include "tools/parts.h"

static gboolean
prepare (PienaToolContext *context, GError **error)
{
  const PienaTerrainSet *set = piena_terrain_choice_get_set (context->options.terrain, context->map);
  PienaPlan *plan = &context->plan;

  if (!set)
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                           _ ("This map has no terrains. Mark some with Map → Palette → Edit Terrains."));
      return FALSE;
    }
  plan->label = _ ("Paint Terrain");
  plan->medium = PIENA_MEDIUM_TERRAIN;
  plan->confined = TRUE;
  plan->whole = set->type == PIENA_TERRAIN_EDGE;
  if (piena_tool_context_holds (context, PIENA_MOD_CTRL) && !plan->whole)
    plan->bias = PIENA_SPOT (0.5, 0.5);
  return piena_tool_context_use_layer (context, piena_editor_find_target (context->editor, PIENA_LAYER_TILES),
                                       error);
}

static void
apply (PienaToolContext *context, const PienaCells *region)
{
  PienaLayer *layer = piena_tool_context_ensure_layer (context);

  if (layer && piena_tool_context_check_size (context, region))
    piena_edit_paint_terrain (context->history, layer, region, context->options.terrain,
                              context->plan.bias.pie > 0);
}

const PienaInk piena_ink_terrain = { .prepare = prepare, .apply = apply, .finish = piena_finish_cells };

const PienaTool piena_tool_terrain = {
  .id = "terrain",
  .label = N_ ("Terrain"),
  .hint = N_ ("Paint a terrain, and the transitions choose themselves. Ctrl paints a single corner."),
  .icon = "piena-terrain-symbolic",
  .shortcut = "t",
  .options = PIENA_OPTION_SIZE | PIENA_OPTION_TERRAIN,
  .gesture = &piena_gesture_stroke,
  .shape = piena_shape_line,
  .ink = &piena_ink_terrain,
};

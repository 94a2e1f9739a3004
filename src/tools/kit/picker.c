#include "edit/editor/selection.h"
#include "model/region-layers.h"
#include "tools/parts.h"

static gboolean
prepare (PienaToolContext *context, GError **error)
{
  return piena_ink_select.prepare (context, error);
}

static void
pick (PienaToolContext *context)
{
  g_autoptr (GArray) hits = piena_scene_pick (context->scene, context->pointer.point, 0);

  for (guint i = 0; i < hits->len; i++)
    {
      const PienaHit *hit = &g_array_index (hits, PienaHit, i);

      if (!piena_map_get_element (context->map, hit->tile))
        continue;
      /* So that painting with it does what was done here. */
      if ((!hit->object || piena_tool_context_get_layer_type (context) == PIENA_LAYER_TILES)
          && piena_layer_is_on_storey (hit->layer, context->plan.level))
        piena_editor_set_layer (context->editor, hit->layer);
      piena_editor_set_tiles (context->editor, &hit->tile, 1);
      return;
    }
}

static void
finish (PienaToolContext *context)
{
  PienaCell cell = piena_tool_context_get_cell (context, 0);

  if (!piena_cell_equal (cell, piena_tool_context_get_cell (context, -1)))
    {
      g_autoptr (PienaMap) stamp = piena_selection_capture (
          context->editor, context->marked,
          context->options.all_layers || piena_tool_context_holds (context, PIENA_MOD_SHIFT));

      piena_editor_set_stamp (context->editor, stamp);
    }
  else if (piena_layer_paints_passability (piena_editor_get_layer (context->editor)))
    {
      context->options.walk = piena_cells_get (piena_layer_get_cells (context->plan.layer), cell);
      piena_editor_set_stamp (context->editor, NULL);
    }
  else
    pick (context);
}

static const PienaInk ink = { .prepare = prepare, .finish = finish };

const PienaTool piena_tool_picker = {
  .id = "picker",
  .label = N_ ("Picker"),
  .hint =
      N_ ("Click to choose the element that you see. Drag to capture a stamp; with Shift, from all layers."),
  .icon = "piena-picker-symbolic",
  .shortcut = "i",
  .options = PIENA_OPTION_ALL_LAYERS,
  .gesture = &piena_gesture_span,
  .shape = piena_shape_block,
  .ink = &ink,
};

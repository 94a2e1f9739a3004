#include "edit/editor/targets.h"
#include "tools/parts.h"

gboolean
piena_prepare_elevation (PienaToolContext *context, GError **error)
{
  context->plan.label = _ (context->tool->label);
  context->plan.confined = TRUE;
  context->plan.lifts = TRUE;

  if (!piena_levels_equal (context->plan.level, 0))
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                           _ ("Hills are shaped on the ground. Go to the ground storey first."));
      return FALSE;
    }

  /* The elevation is in no layer, but whoever locks the ground expects it to stay as it is. */
  return piena_tool_context_use_layer (context, piena_editor_find_target (context->editor, PIENA_LAYER_TILES),
                                       error);
}

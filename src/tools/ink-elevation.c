#include "edit/editor/targets.h"
#include "tools/parts.h"

gboolean
piena_prepare_elevation (PienaToolContext *context, GError **error)
{
  context->plan.label = _ (context->tool->label);
  context->plan.confined = TRUE;
  context->plan.lifts = TRUE;

  /* The elevation is in no layer, but whoever locks the ground expects it to stay as it is. */
  return piena_tool_context_use_layer (context, piena_editor_find_target (context->editor, PIENA_LAYER_TILES),
                                       error);
}

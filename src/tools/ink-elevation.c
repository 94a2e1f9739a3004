#include "edit/editor/targets.h"
#include "tools/parts.h"

gboolean
piena_prepare_elevation (PienaToolContext *work, GError **error)
{
  work->plan.label = _ (work->tool->label);
  work->plan.confined = TRUE;
  work->plan.lifts = TRUE;

  /* The elevation is in no layer, but whoever locks the ground expects it to stay as it is. */
  return piena_tool_context_use_layer (work, piena_editor_find_target (work->editor, PIENA_LAYER_TILES),
                                       error);
}

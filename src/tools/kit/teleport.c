#include "tools/parts.h"

static gboolean
prepare (PienaToolContext *context, GError **error)
{
  return piena_tool_context_plan_figure (context, PIENA_CLASS_TELEPORT, error);
}

static const PienaInk ink = { .prepare = prepare, .apply = piena_apply_area, .finish = piena_finish_figure };

const PienaTool piena_tool_teleport = {
  .id = "teleport",
  .label = N_ ("Teleport"),
  .hint = N_ ("Click a cell or drag over several, then choose the target in the properties."),
  .icon = "piena-teleport-symbolic",
  .shortcut = "<Shift>t",
  .options = PIENA_OPTION_ATTACH,
  .has_menu = TRUE,
  .gesture = &piena_gesture_span,
  .ink = &ink,
};

#include "tools/parts.h"

static gboolean
prepare (PienaToolContext *context, GError **error)
{
  return piena_tool_context_plan_figure (context, NULL, error);
}

static const PienaInk ink = { .prepare = prepare, .apply = piena_apply_point, .finish = piena_finish_figure };

const PienaTool piena_tool_point = {
  .id = "point",
  .label = N_ ("Point"),
  .hint = N_ ("Click to mark a place, such as where a teleport arrives."),
  .icon = "piena-point-symbolic",
  .shortcut = "q",
  .options = PIENA_OPTION_ATTACH,
  .has_menu = TRUE,
  .gesture = &piena_gesture_click,
  .ink = &ink,
};

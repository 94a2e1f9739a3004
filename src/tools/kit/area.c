#include "tools/parts.h"

static gboolean
prepare (PienaToolContext *context, GError **error)
{
  return piena_tool_context_plan_figure (context, NULL, error);
}

static const PienaInk ink = { .prepare = prepare, .apply = piena_apply_area, .finish = piena_finish_figure };

const PienaTool piena_tool_area = {
  .id = "area",
  .label = N_ ("Hotspot Area"),
  .hint = N_ ("Click a cell or drag over several to add a hotspot. Ctrl turns snapping off."),
  .icon = "piena-area-symbolic",
  .shortcut = "z",
  .options = PIENA_OPTION_ATTACH,
  .has_menu = TRUE,
  .gesture = &piena_gesture_span,
  .ink = &ink,
};

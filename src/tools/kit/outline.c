#include "tools/parts.h"

static gboolean
prepare (PienaToolContext *context, GError **error)
{
  context->plan.bias = PIENA_SPOT (0.5, 0.5);
  return piena_tool_context_plan_figure (context, NULL, error);
}

static void
apply (PienaToolContext *context, const PienaCells *region)
{
  piena_tool_context_add_outline (context, PIENA_FIGURE_POLYGON);
}

static const PienaInk ink = { .prepare = prepare, .apply = apply, .finish = piena_finish_figure };

const PienaTool piena_tool_outline = {
  .id = "outline",
  .label = N_ ("Hotspot Polygon"),
  .hint = N_ ("Click each corner of the hotspot. A double click or Enter finishes."),
  .icon = "piena-hotspot-symbolic",
  .shortcut = "<Shift>z",
  .options = PIENA_OPTION_ATTACH,
  .has_menu = TRUE,
  .gesture = &piena_gesture_corners,
  .ink = &ink,
};

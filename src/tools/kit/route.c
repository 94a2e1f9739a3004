#include "tools/parts.h"

static gboolean
prepare (PienaToolContext *context, GError **error)
{
  return piena_tool_context_plan_figure (context, NULL, error);
}

static void
apply (PienaToolContext *context, const PienaCells *region)
{
  piena_tool_context_add_outline (context, PIENA_FIGURE_POLYLINE);
}

static const PienaInk ink = { .prepare = prepare, .apply = apply, .finish = piena_finish_figure };

const PienaTool piena_tool_route = {
  .id = "route",
  .label = N_ ("Route"),
  .hint = N_ ("Click each cell where the route turns. A double click or Enter finishes."),
  .icon = "piena-line-symbolic",
  .shortcut = "<Shift>l",
  .has_menu = TRUE,
  .gesture = &piena_gesture_corners,
  .ink = &ink,
};

#include "tools/parts.h"

static gboolean
prepare (PienaToolContext *context, GError **error)
{
  return piena_tool_context_plan_figure (context, PIENA_CLASS_SPAWN, error);
}

static const PienaInk ink = { .prepare = prepare, .apply = piena_apply_point, .finish = piena_finish_figure };

const PienaTool piena_tool_spawn = {
  .id = "spawn",
  .label = N_ ("Spawn"),
  .hint = N_ ("Click where the player starts."),
  .icon = "piena-spawn-symbolic",
  .shortcut = "<Shift>s",
  .has_menu = TRUE,
  .gesture = &piena_gesture_click,
  .ink = &ink,
};

#include "tools/building.h"
#include "tools/parts.h"

static gboolean
prepare (PienaToolContext *context, GError **error)
{
  return piena_tool_context_plan_at_walls (
      context, piena_tool_context_holds (context, PIENA_MOD_CTRL) ? _ ("Remove Window") : _ ("Add Window"),
      error);
}

static void
apply (PienaToolContext *context, const PienaCells *region)
{
  piena_tool_context_apply_opening (context, PIENA_SET_PIECE_WINDOW);
}

static const PienaInk ink = { .prepare = prepare, .apply = apply };

const PienaTool piena_tool_window = {
  .id = "window",
  .label = N_ ("Window"),
  .hint = N_ ("Click a wall to put in a window of its set, or the one chosen in the palette. Ctrl+click "
              "takes it out."),
  .icon = "piena-window-symbolic",
  .shortcut = "<Shift>o",
  .options = PIENA_OPTION_PIECES,
  .gesture = &piena_gesture_click,
  .ink = &ink,
};

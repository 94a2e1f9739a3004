#include "tools/building.h"
#include "tools/parts.h"

static gboolean
prepare (PienaToolContext *context, GError **error)
{
  return piena_tool_context_plan_at_walls (
      context, piena_tool_context_holds (context, PIENA_MOD_CTRL) ? _ ("Remove Door") : _ ("Add Door"),
      error);
}

static void
apply (PienaToolContext *context, const PienaCells *region)
{
  piena_tool_context_apply_opening (context, PIENA_SET_PIECE_DOOR);
}

static const PienaInk ink = { .prepare = prepare, .apply = apply };

const PienaTool piena_tool_door = {
  .id = "door",
  .label = N_ ("Door"),
  .hint = N_ (
      "Click a wall to put in a door of its set, or the one chosen in the palette. Ctrl+click takes it out."),
  .icon = "piena-door-symbolic",
  .shortcut = "<Shift>d",
  .options = PIENA_OPTION_PIECES,
  .gesture = &piena_gesture_click,
  .ink = &ink,
};

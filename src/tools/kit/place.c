#include "tools/parts.h"

static void
apply (PienaToolContext *context, const PienaCells *region)
{
  piena_tool_context_place_along (context);
}

static const PienaInk ink = { .prepare = piena_prepare_things, .apply = apply };

const PienaTool piena_tool_place = {
  .id = "place",
  .label = N_ ("Place Object"),
  .hint = N_ ("Click to place the chosen element as an object. Ctrl turns snapping off."),
  .icon = "piena-place-symbolic",
  .shortcut = "o",
  .options = PIENA_OPTION_ELEMENTS | PIENA_OPTION_RANDOM | PIENA_OPTION_STACK,
  .gesture = &piena_gesture_stroke,
  .ink = &ink,
};

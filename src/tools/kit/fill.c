#include "tools/parts.h"

const PienaTool piena_tool_fill = {
  .id = "fill",
  .label = N_ ("Fill"),
  .hint = N_ ("Click to fill the joined cells that hold the same."),
  .icon = "piena-fill-symbolic",
  .shortcut = "f",
  .options = PIENA_OPTION_ELEMENTS | PIENA_OPTION_RANDOM | PIENA_OPTION_WALK | PIENA_OPTION_JOIN,
  .gesture = &piena_gesture_click,
  .shape = piena_shape_flood,
  .ink = &piena_ink_paint,
};

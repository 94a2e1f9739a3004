#include "tools/parts.h"

const PienaTool piena_tool_line = {
  .id = "line",
  .label = N_ ("Line"),
  .hint = N_ ("Drag from end to end. Shift keeps to the eight directions."),
  .icon = "piena-line-symbolic",
  .shortcut = "l",
  .options =
      PIENA_OPTION_ELEMENTS | PIENA_OPTION_RANDOM | PIENA_OPTION_WALK | PIENA_OPTION_SIZE | PIENA_OPTION_JOIN,
  .gesture = &piena_gesture_span,
  .shape = piena_shape_line,
  .ink = &piena_ink_paint,
};

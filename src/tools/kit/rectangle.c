#include "tools/parts.h"

const PienaTool piena_tool_rectangle = {
  .id = "rectangle",
  .label = N_ ("Rectangle"),
  .hint = N_ ("Drag from corner to corner. Shift makes a square."),
  .icon = "piena-rectangle-symbolic",
  .shortcut = "p",
  .options = PIENA_OPTION_ELEMENTS | PIENA_OPTION_RANDOM | PIENA_OPTION_WALK | PIENA_OPTION_HOLLOW
             | PIENA_OPTION_JOIN,
  .gesture = &piena_gesture_span,
  .shape = piena_shape_block,
  .ink = &piena_ink_paint,
};

#include "tools/parts.h"

const PienaTool piena_tool_ellipse = {
  .id = "ellipse",
  .label = N_ ("Ellipse"),
  .hint = N_ ("Drag from corner to corner. Shift makes a circle."),
  .icon = "piena-ellipse-symbolic",
  .shortcut = "c",
  .options = PIENA_OPTION_ELEMENTS | PIENA_OPTION_RANDOM | PIENA_OPTION_WALK | PIENA_OPTION_HOLLOW
             | PIENA_OPTION_JOIN,
  .gesture = &piena_gesture_span,
  .shape = piena_shape_ellipse,
  .ink = &piena_ink_paint,
};

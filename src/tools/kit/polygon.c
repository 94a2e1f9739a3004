#include "tools/parts.h"

const PienaTool piena_tool_polygon = {
  .id = "polygon",
  .label = N_ ("Polygon"),
  .hint = N_ ("Click each corner. A double click or Enter finishes, and Backspace takes a corner back."),
  .icon = "piena-polygon-symbolic",
  .shortcut = "<Shift>p",
  .options = PIENA_OPTION_ELEMENTS | PIENA_OPTION_RANDOM | PIENA_OPTION_WALK | PIENA_OPTION_HOLLOW
             | PIENA_OPTION_JOIN,
  .gesture = &piena_gesture_corners,
  .shape = piena_shape_polygon,
  .ink = &piena_ink_paint,
};

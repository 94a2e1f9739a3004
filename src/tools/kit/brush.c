#include "tools/parts.h"

const PienaTool piena_tool_brush = {
  .id = "brush",
  .label = N_ ("Brush"),
  .hint = N_ (
      "Click or drag to paint. Shift+click draws a line, right click picks, right drag captures a stamp."),
  .icon = "piena-brush-symbolic",
  .shortcut = "b",
  .options = PIENA_OPTION_ELEMENTS | PIENA_OPTION_RANDOM | PIENA_OPTION_WALK | PIENA_OPTION_SIZE
             | PIENA_OPTION_STACK,
  .gesture = &piena_gesture_stroke,
  .shape = piena_shape_line,
  .ink = &piena_ink_paint,
};

#include "tools/parts.h"

const PienaTool piena_tool_select_same = {
  .id = "select-same",
  .label = N_ ("Select Same"),
  .hint = N_ ("Click to select every cell that holds the same. Shift adds, Ctrl subtracts."),
  .icon = "piena-select-same-symbolic",
  .shortcut = "<Shift>w",
  .options = PIENA_OPTION_ALL_LAYERS,
  .has_menu = TRUE,
  .gesture = &piena_gesture_click,
  .shape = piena_shape_same,
  .ink = &piena_ink_select,
};

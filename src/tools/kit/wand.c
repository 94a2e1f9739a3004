#include "tools/parts.h"

const PienaTool piena_tool_wand = {
  .id = "wand",
  .label = N_ ("Wand"),
  .hint = N_ ("Click to select the joined cells that hold the same. Shift adds, Ctrl subtracts."),
  .icon = "piena-wand-symbolic",
  .shortcut = "w",
  .options = PIENA_OPTION_ALL_LAYERS,
  .has_menu = TRUE,
  .gesture = &piena_gesture_click,
  .shape = piena_shape_flood,
  .ink = &piena_ink_select,
};

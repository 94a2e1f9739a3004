#include "tools/parts.h"

const PienaTool piena_tool_select_cells = {
  .id = "select-cells",
  .label = N_ ("Select Cells"),
  .hint = N_ ("Drag over cells to select them. Shift adds, Ctrl subtracts."),
  .icon = "piena-select-cells-symbolic",
  .shortcut = "r",
  .options = PIENA_OPTION_ALL_LAYERS,
  .has_menu = TRUE,
  .gesture = &piena_gesture_span,
  .shape = piena_shape_block,
  .ink = &piena_ink_select,
};

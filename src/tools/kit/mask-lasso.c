#include "tools/ink-masks.h"
#include "tools/parts.h"

static const PienaInk ink = { .prepare = piena_prepare_mask,
                              .apply = piena_apply_mask_corners,
                              .finish = piena_finish_figure };

const PienaTool piena_tool_mask_lasso = {
  .id = "mask-lasso",
  .label = N_ ("Mask Lasso"),
  .hint = N_ ("Drag around a roof, a tree or an arch in the painting. Shift adds to the selected mask, and "
              "Ctrl takes from it."),
  .icon = "piena-mask-lasso-symbolic",
  .shortcut = "<Shift>x",
  .has_menu = TRUE,
  .gesture = &piena_gesture_freehand,
  .ink = &ink,
};

#include "tools/ink-masks.h"
#include "tools/parts.h"

static const PienaInk ink = { .prepare = piena_prepare_mask,
                              .apply = piena_apply_mask_corners,
                              .finish = piena_finish_figure };

const PienaTool piena_tool_mask_polygon = {
  .id = "mask-polygon",
  .label = N_ ("Mask Polygon"),
  .hint = N_ ("Click each corner of the painted thing; Enter finishes. Shift adds to the selected mask, and "
              "Ctrl takes from it."),
  .icon = "piena-mask-polygon-symbolic",
  .has_menu = TRUE,
  .gesture = &piena_gesture_corners,
  .ink = &ink,
};

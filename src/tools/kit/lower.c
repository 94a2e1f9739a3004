#include "edit/cells/elevation.h"
#include "tools/parts.h"

static void
apply (PienaToolContext *context, const PienaCells *region)
{
  piena_edit_raise (context->history, region, -1);
}

static const PienaInk ink = { .prepare = piena_prepare_elevation, .apply = apply };

const PienaTool piena_tool_lower = {
  .id = "lower",
  .label = N_ ("Lower Ground"),
  .hint = N_ ("Each stroke lowers the ground by one level. Ctrl+drag takes a block."),
  .icon = "piena-lower-symbolic",
  .shortcut = "j",
  .options = PIENA_OPTION_SIZE,
  .gesture = &piena_gesture_stroke_or_span,
  .shape = piena_shape_line_or_block,
  .ink = &ink,
};

#include "edit/cells/elevation.h"
#include "tools/parts.h"

static void
apply (PienaToolContext *context, const PienaCells *region)
{
  piena_edit_smooth (context->history, region);
}

static const PienaInk ink = { .prepare = piena_prepare_elevation, .apply = apply };

const PienaTool piena_tool_smooth = {
  .id = "smooth",
  .label = N_ ("Smooth Ground"),
  .hint = N_ ("Drag to even out steps in the ground. Ctrl+drag takes a block."),
  .icon = "piena-smooth-symbolic",
  .shortcut = "<Shift>j",
  .options = PIENA_OPTION_SIZE,
  .gesture = &piena_gesture_stroke_or_span,
  .shape = piena_shape_line_or_block,
  .ink = &ink,
};

#include "edit/cells/elevation.h"
#include "tools/parts.h"

static void
apply (PienaToolContext *context, const PienaCells *region)
{
  piena_edit_flatten (context->history, region, (int) context->first_aim.level);
}

static const PienaInk ink = { .prepare = piena_prepare_elevation, .apply = apply };

const PienaTool piena_tool_flatten = {
  .id = "flatten",
  .label = N_ ("Flatten Ground"),
  .hint = N_ ("Drag to bring the ground to the level where the stroke begins. Ctrl+drag takes a block."),
  .icon = "piena-flatten-symbolic",
  .shortcut = "<Shift>u",
  .options = PIENA_OPTION_SIZE,
  .gesture = &piena_gesture_stroke_or_span,
  .shape = piena_shape_line_or_block,
  .ink = &ink,
};

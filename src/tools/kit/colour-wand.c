#include "tools/colour-flood.h"
#include "tools/parts.h"

static gboolean
prepare (PienaToolContext *context, GError **error)
{
  if (piena_scene_has_painting (context->scene))
    return piena_ink_select.prepare (context, error);
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                       _ ("The color wand needs a painted background, and none is shown."));
  return FALSE;
}

/* Reading a large painting at every movement of the pointer would make the window stutter. */
static void
shape (PienaToolContext *context, PienaCells *region)
{
  PienaCell cell = piena_tool_context_get_cell (context, 0);

  if (!context->pressed)
    {
      piena_region_add_area (region, piena_area_between (cell, cell));
      return;
    }

  g_autoptr (PienaCells) found = piena_flood_by_colour (context->scene, cell, context->options.tolerance);
  piena_region_combine (region, PIENA_REGION_ADD, found);
}

static void
finish (PienaToolContext *context)
{
  piena_ink_select.finish (context);
}

static const PienaInk ink = { .prepare = prepare, .finish = finish };

const PienaTool piena_tool_colour_wand = {
  .id = "color-wand",
  .label = N_ ("Color Wand"),
  .hint = N_ ("Click a road or a lake in the painting to select it, then adjust the tolerance. Shift adds, "
              "Ctrl subtracts."),
  .icon = "piena-color-wand-symbolic",
  .shortcut = "<Shift>c",
  .options = PIENA_OPTION_TOLERANCE,
  .has_menu = TRUE,
  .gesture = &piena_gesture_click,
  .shape = shape,
  .ink = &ink,
};

#include "edit/building/rooms.h"
#include "tools/building.h"
#include "tools/parts.h"

static gboolean
prepare (PienaToolContext *context, GError **error)
{
  return piena_tool_context_plan_building (context, _ ("Build Corridor"), error);
}

/* It goes the longer way first. */
static void
apply (PienaToolContext *context, const PienaCells *region)
{
  PienaCell from = piena_tool_context_get_cell (context, 0),
            to = piena_building_limit_span (from, piena_tool_context_get_cell (context, -1));
  gboolean pie_first = (ABS (to.pie - from.pie) >= ABS (to.na - from.na))
                       != piena_tool_context_holds (context, PIENA_MOD_SHIFT);
  gboolean bends = from.pie != to.pie && from.na != to.na;
  PienaCell bend = pie_first ? PIENA_CELL (to.pie, from.na) : PIENA_CELL (from.pie, to.na);

  piena_region_add_area (context->marked, piena_area_between (from, bend));
  piena_region_add_area (context->marked, piena_area_between (bend, to));
  piena_region_clip (context->marked, piena_map_get_grid (context->map));

  PienaLayer *layer =
      piena_cells_is_empty (context->marked) ? NULL : piena_tool_context_ensure_room_layers (context);
  if (layer)
    piena_edit_add_corridor (context->history, layer, (PienaCell[]){ from, bends ? bend : to, to }, 2 + bends,
                             piena_tool_options_get_style (&context->options, context->map));
}

static const PienaInk ink = { .prepare = prepare, .apply = apply };

const PienaTool piena_tool_corridor = {
  .id = "corridor",
  .label = N_ ("Corridor"),
  .hint =
      N_ ("Drag from one room to another. The corridor opens every wall that it crosses. Shift bends it the "
          "other way."),
  .icon = "piena-corridor-symbolic",
  .shortcut = "<Shift>g",
  .options = PIENA_OPTION_WALLS | PIENA_OPTION_FLOOR | PIENA_OPTION_SIZE,
  .gesture = &piena_gesture_span,
  .ink = &ink,
};

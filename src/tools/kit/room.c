#include "edit/building/rooms.h"
#include "tools/building.h"
#include "tools/parts.h"

static gboolean
prepare (PienaToolContext *context, GError **error)
{
  return piena_tool_context_plan_building (
      context, piena_tool_context_holds (context, PIENA_MOD_CTRL) ? _ ("Erase Room") : _ ("Build Room"),
      error);
}

static void
apply (PienaToolContext *context, const PienaCells *region)
{
  PienaCell from = piena_tool_context_get_cell (context, 0);
  PienaArea area =
      piena_area_between (from, piena_building_limit_span (from, piena_tool_context_get_cell (context, -1)));
  PienaBuilding style = piena_tool_options_get_style (&context->options, context->map);
  guint room = piena_tool_context_find_room (context);

  area = piena_area_intersect (area, piena_grid_get_area (piena_map_get_grid (context->map)));
  piena_region_add_area (context->marked, area);
  piena_region_clip (context->marked, piena_map_get_grid (context->map));
  if (piena_cells_is_empty (context->marked))
    return;

  PienaLayer *layer;
  if (piena_tool_context_holds (context, PIENA_MOD_CTRL))
    piena_edit_assign_area (context->history, context->plan.level, area, 0);
  else if (piena_tool_context_holds (context, PIENA_MOD_SHIFT) && room
           && piena_map_get_object (context->map, room)->building.type == PIENA_BUILDING_ROOM)
    piena_edit_assign_area (context->history, context->plan.level, area, room);
  else if (room && area.n_pie * area.n_na == 1)
    piena_edit_restyle_building (context->history, room, style);
  else if ((layer = piena_tool_context_ensure_room_layers (context)))
    piena_edit_add_room (context->history, layer, area, style);
}

static const PienaInk ink = { .prepare = prepare, .apply = apply };

const PienaTool piena_tool_room = {
  .id = "room",
  .label = N_ ("Room"),
  .hint = N_ ("Drag to build a room, or click one to give it these walls and floor. Shift+drag from a room "
              "enlarges it, and Ctrl+drag erases."),
  .icon = "piena-room-symbolic",
  .shortcut = "g",
  .options = PIENA_OPTION_WALLS | PIENA_OPTION_FLOOR,
  .gesture = &piena_gesture_span,
  .ink = &ink,
};

#include "edit/building/rooms.h"
#include "model/building/figures.h"
#include "tools/building.h"
#include "tools/parts.h"

static gboolean
prepare (PienaToolContext *context, GError **error)
{
  context->plan.touches = TRUE;
  return piena_tool_context_plan_building (
      context, piena_tool_context_holds (context, PIENA_MOD_CTRL) ? _ ("Remove Roof") : _ ("Build Roof"),
      error);
}

static void
apply (PienaToolContext *context, const PienaCells *region)
{
  PienaBuilding style = piena_tool_options_get_style (&context->options, context->map);
  g_autoptr (GArray) ids = piena_map_list_joined_rooms (context->map, piena_tool_context_find_room (context));

  if (ids->len > 1 && piena_tool_context_holds (context, PIENA_MOD_SHIFT))
    g_array_set_size (ids, 1);
  for (guint i = 0; i < ids->len; i++)
    {
      g_autoptr (PienaCells) cells =
          piena_building_get_cells (piena_map_get_object (context->map, g_array_index (ids, guint, i)),
                                    piena_map_get_grid (context->map));

      piena_region_combine (context->marked, PIENA_REGION_ADD, cells);
    }
  piena_edit_set_roofs (context->history, ids,
                        piena_tool_context_holds (context, PIENA_MOD_CTRL) ? 0 : style.roof,
                        style.roof_shape);
}

/* A roof lies on the storey above, which is hidden. */
static void
finish (PienaToolContext *context)
{
  if (!piena_cells_is_empty (context->marked))
    piena_editor_set_whole (context->editor, TRUE);
}

static const PienaInk ink = { .prepare = prepare, .apply = apply, .finish = finish };

const PienaTool piena_tool_roof = {
  .id = "roof",
  .label = N_ ("Roof"),
  .hint =
      N_ ("Click a building to fit a roof to it. Shift+click roofs only that room, and Ctrl+click takes the "
          "roof off."),
  .icon = "piena-roof-symbolic",
  .shortcut = "<Shift>f",
  .options = PIENA_OPTION_ROOF,
  .gesture = &piena_gesture_click,
  .ink = &ink,
};

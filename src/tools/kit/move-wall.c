#include "edit/building/wall-edits.h"
#include "tools/building.h"

/* The wall that is held. */
typedef struct
{
  PienaWallPlace place;
  double level;
  PienaCell by;
} Grab;

static gboolean
prepare (PienaToolContext *context, GError **error)
{
  return piena_tool_context_plan_at_walls (context, _ ("Move Wall"), error);
}

static void
begin (PienaToolContext *context)
{
  Grab grab = { 0 };

  if (!piena_tool_context_find_wall (context, &grab.place, &grab.level))
    return;
  piena_tool_context_mark_wall (context, grab.place, grab.level);
  if (context->pressed)
    context->state = g_memdup2 (&grab, sizeof grab);
}

static void
update (PienaToolContext *context)
{
  Grab *grab = context->state;
  PienaPoint from = context->first_pointer.point, to = context->pointer.point;
  PienaSpot way =
      piena_grid_unproject (piena_map_get_grid (context->map), PIENA_POINT (to.x - from.x, to.y - from.y), 0);
  PienaCell by = piena_building_limit_span (PIENA_CELL (0, 0), piena_spot_nearest_cell (way));

  if (!grab || piena_cell_equal (by, grab->by))
    return;
  grab->by = by;
  piena_tool_context_rewind (context);
  piena_edit_move_wall (context->history, grab->level, grab->place, by);
}

static const PienaGesture gesture = { .begin = begin, .update = update, .clear = g_free, .is_fine = TRUE };
static const PienaInk ink = { .prepare = prepare };

const PienaTool piena_tool_move_wall = {
  .id = "move-wall",
  .label = N_ ("Move Wall"),
  .hint = N_ ("Drag a wall sideways. Its doors and windows, the rooms on both sides and the roof follow."),
  .icon = "piena-move-wall-symbolic",
  .shortcut = "<Shift>k",
  .gesture = &gesture,
  .ink = &ink,
};

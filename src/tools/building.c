#include "tools/building.h"

#include "edit/building/openings.h"
#include "edit/building/wall-edits.h"
#include "edit/editor/targets.h"
#include "model/building/floors.h"
#include "model/storeys.h"

#include <math.h>

gboolean
piena_tool_context_plan_building (PienaToolContext *context, const char *label, GError **error)
{
  PienaBuilding style = piena_tool_options_get_style (&context->options, context->map);
  PienaLayer *floor = piena_map_find_floor_layer (context->map, context->plan.level);
  PienaOptionFlags options = context->tool->options;

  context->plan.label = label;
  context->plan.medium = PIENA_MEDIUM_THINGS;
  context->plan.uses_shift = TRUE;
  if (!piena_tool_context_use_layer (context, piena_editor_find_things (context->editor), error)
      || (options & PIENA_OPTION_FLOOR && floor && !piena_layer_check_editable (floor, error)))
    return FALSE;
  if (options & PIENA_OPTION_FLOOR && !style.walls)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                         _ ("No palette of this map has a wall set. Make one with Wall and Roof Sets."));
  else if (options & PIENA_OPTION_ROOF && !style.roof)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                         _ ("No palette of this map has a roof set. Make one with Wall and Roof Sets."));
  else
    return TRUE;
  return FALSE;
}

PienaLayer *
piena_tool_context_ensure_room_layers (PienaToolContext *context)
{
  if (piena_history_is_busy (context->history)
      && !piena_map_find_floor_layer (context->map, context->plan.level))
    piena_edit_add_target (context->history, context->plan.level, PIENA_LAYER_TILES);
  return piena_tool_context_ensure_layer (context);
}

void
piena_tool_context_aim_exactly (PienaToolContext *context)
{
  context->plan.free = TRUE;
  context->plan.bias = PIENA_SPOT (0.5, 0.5);
}

gboolean
piena_tool_context_plan_at_walls (PienaToolContext *context, const char *label, GError **error)
{
  piena_tool_context_aim_exactly (context);
  context->plan.touches = TRUE;
  return piena_tool_context_plan_building (context, label, error);
}

PienaCell
piena_building_limit_span (PienaCell from, PienaCell to)
{
  const int reach = PIENA_MAX_BUILDING_SIZE - 1;

  return PIENA_CELL (CLAMP (to.pie, from.pie - reach, from.pie + reach),
                     CLAMP (to.na, from.na - reach, from.na + reach));
}

static double
measure_distance (PienaSpot spot, PienaWallPlace edge)
{
  return fabs (edge.lie == PIENA_WALL_ALONG_PIE ? spot.na - edge.cell.na : spot.pie - edge.cell.pie);
}

/* With a @plan, only among those that have a wall there. */
static gboolean
find_nearest_edge (PienaSpot spot, const PienaFloorPlan *plan, PienaWallPlace *nearest)
{
  gboolean found = FALSE;

  for (int side = 1; side < PIENA_N_DIRECTIONS; side += 2)
    {
      PienaWallPlace edge = piena_wall_place_at (piena_spot_cell (spot), side);

      if ((plan && !piena_floor_plan_get_wall (plan, edge))
          || (found && measure_distance (spot, edge) >= measure_distance (spot, *nearest)))
        continue;
      *nearest = edge;
      found = TRUE;
    }
  return found;
}

PienaWallPlace
piena_spot_nearest_edge (PienaSpot spot)
{
  PienaWallPlace nearest = { 0 };

  find_nearest_edge (spot, NULL, &nearest);
  return nearest;
}

/* How well the line of sight through the ground at @spot meets the wall of @piece on @edge. Rising toward the
 * viewer, it advances as much along Pie as along Na. Of two walls that it passes through, the later hides the
 * other. */
static double
rate_hit (PienaToolContext *context, const PienaObject *piece, PienaWallPlace edge, PienaSpot spot)
{
  const PienaGrid *grid = piena_map_get_grid (context->map);
  double height = piena_tool_context_get_height (context, piena_map_get_element (context->map, piece->tile));
  gboolean along_pie = edge.lie == PIENA_WALL_ALONG_PIE;
  double advance = along_pie ? edge.cell.na - spot.na : edge.cell.pie - spot.pie;
  double along = advance + (along_pie ? spot.pie - edge.cell.pie : spot.na - edge.cell.na);
  double top = height * grid->rise / grid->cell_height;
  double miss = fmax (0, fabs (along - 0.5) - 0.5) + fmax (0, fabs (advance - top / 2) - top / 2);

  return miss > 0 ? -miss : advance;
}

static gboolean
find_shown_wall (PienaToolContext *context, PienaWallPlace *place, double *level)
{
  const PienaObject *piece = piena_map_get_object (context->map, context->aim.object);
  PienaWallPlace places[4];
  guint count =
      piece ? piena_map_get_piece_places (context->map, piece->tile, piena_object_get_cell (piece), places)
            : 0;

  if (count == 0)
    return FALSE;

  PienaPoint point = { context->pointer.point.x - context->plan.offset.x,
                       context->pointer.point.y - context->plan.offset.y };
  PienaSpot spot = piena_grid_unproject (piena_map_get_grid (context->map), point,
                                         piena_map_get_object_level (context->map, piece));
  *level = piena_layer_get_level (piena_map_get_layer (context->map, piece->layer));
  *place = places[0];
  for (guint i = 1; i < count; i++)
    if (rate_hit (context, piece, places[i], spot) > rate_hit (context, piece, *place, spot))
      *place = places[i];
  return TRUE;
}

static gboolean
can_change (PienaToolContext *context, const PienaObject *object)
{
  return piena_object_builds (object)
         && piena_layer_is_editable (piena_map_get_layer (context->map, object->layer));
}

gboolean
piena_tool_context_find_wall (PienaToolContext *context, PienaWallPlace *place, double *level)
{
  gboolean is_shown = find_shown_wall (context, place, level);

  if (!is_shown)
    *level = context->plan.level;

  g_autoptr (PienaFloorPlan) plan = piena_floor_plan_new (context->map, *level);
  if (!is_shown && !find_nearest_edge (context->aim.at, plan, place))
    *place = (PienaWallPlace){ piena_spot_cell (context->aim.at), PIENA_WALL_IN_CELL };

  const PienaPlanOwner *wall = piena_floor_plan_get_wall (plan, *place);
  return wall && can_change (context, wall->object);
}

guint
piena_tool_context_find_room (PienaToolContext *context)
{
  const PienaObject *touched = piena_map_get_object (context->map, context->first_aim.object);
  g_autoptr (PienaFloorPlan) plan = piena_floor_plan_new (context->map, context->plan.level);
  const PienaObject *room = touched ? piena_map_get_object (context->map, touched->parent) : NULL;

  if (!piena_object_builds (room) || room->building.type == PIENA_BUILDING_WALL)
    room = piena_floor_plan_get_space (plan, piena_spot_cell (context->first_aim.at));
  return can_change (context, room) ? room->id : 0;
}

void
piena_tool_context_mark_wall (PienaToolContext *context, PienaWallPlace place, double level)
{
  PienaFootprint footprint = { piena_cell_spot (place.cell),
                               { place.lie != PIENA_WALL_ALONG_NA, place.lie != PIENA_WALL_ALONG_PIE },
                               piena_map_get_level (context->map, place.cell) + level,
                               FALSE };

  g_array_append_val (context->footprints, footprint);
}

void
piena_tool_context_apply_opening (PienaToolContext *context, PienaSetPiece piece)
{
  const GArray *tiles = piena_editor_get_tiles (context->editor);
  PienaTile chosen = tiles->len > 0 ? g_array_index (tiles, PienaTile, 0) : 0;
  PienaWallPlace place;
  double level;

  if (!piena_tool_context_find_wall (context, &place, &level))
    return;

  g_autoptr (PienaFloorPlan) plan = piena_floor_plan_new (context->map, level);
  piena_tool_context_mark_wall (context, place, level);
  if (piena_element_get_set_piece (piena_map_get_element (context->map, chosen)) != piece)
    chosen = 0;
  if (piena_tool_context_holds (context, PIENA_MOD_CTRL))
    piena_edit_remove_opening (context->history, plan, place);
  else if (piena_edit_put_opening (context->history, plan, place, piece, chosen))
    return;
  else if (piece == PIENA_SET_PIECE_WINDOW)
    piena_tool_context_set_notice (context,
                                   g_strdup (_ ("This wall set has no window. Choose one in the palette.")));
  else
    {
      PienaCell line[] = { place.cell, piena_wall_place_along (place, place.lie != PIENA_WALL_IN_CELL).cell };

      piena_edit_erase_wall (context->history, level, line, G_N_ELEMENTS (line),
                             place.lie == PIENA_WALL_IN_CELL);
      piena_tool_context_set_notice (context,
                                     g_strdup (_ ("This wall set has no door, so a click leaves a gap.")));
    }
}

/* What the tools for walls, rooms, doors and roofs share. */
#pragma once

#include "model/building/sides.h"
#include "tools/context.h"

/* For `prepare`: says that the tool builds on the current storey, as the undo step @label. With
 * PIENA_OPTION_FLOOR or PIENA_OPTION_ROOF it fails if the map has no wall set or roof set. */
gboolean piena_tool_context_plan_building (PienaToolContext *context, const char *label, GError **error);

/* For `apply`: the layer for a room or corridor, after adding one for floors if the storey has none. NULL in
 * a preview that lacks it. */
PienaLayer *piena_tool_context_ensure_room_layers (PienaToolContext *context);

/* Says that the pointer's aim is to be exact, and not snapped to a cell. */
void piena_tool_context_aim_exactly (PienaToolContext *context);

/* @to, or the cell nearest to it that a building from @from can reach. */
PienaCell piena_building_limit_span (PienaCell from, PienaCell to);

/* Finds the wall that shows under the pointer, or else the nearest one of the cell there, and the level of
 * its storey. FALSE if there is none that can be changed. The plan has to aim exactly, and at objects. */
gboolean piena_tool_context_find_wall (PienaToolContext *context, PienaWallPlace *place, double *level);

/* The id of the room or corridor whose wall or roof shows under the pointer, or else that has the cell there.
 * 0 if there is none. */
guint piena_tool_context_find_room (PienaToolContext *context);

/* Marks @place for the overlay. */
void piena_tool_context_mark_wall (PienaToolContext *context, PienaWallPlace place, double level);

/* The edge of its cell that is nearest to @spot. */
PienaWallPlace piena_spot_nearest_edge (PienaSpot spot);

/* piena_tool_context_plan_building() for a tool that aims at walls. */
gboolean piena_tool_context_plan_at_walls (PienaToolContext *context, const char *label, GError **error);

/* For `apply`: puts a door or a window (@piece) into the wall under the pointer, or with Ctrl takes it out.
 */
void piena_tool_context_apply_opening (PienaToolContext *context, PienaSetPiece piece);

/* Fits roofs to the outlines of a floor plan. Rooms that touch and have the same kind of roof share one.
 *
 * A sloping roof rises by one tier for each cell's distance from the eaves. That gives ridges, hips and
 * valleys for any outline. A gabled roof is the same, without eaves at the ends of its wings. */
#pragma once

#include "model/building/floor-plan.h"

/* Adds to @pieces a PienaPlannedPiece for each piece of the roofs of @plan, but none over the cells of
 * @above, which higher storeys cover. */
void piena_floor_plan_list_roofs (const PienaFloorPlan *plan, const PienaCells *above, GArray *pieces);

/* How many levels high the walls of @building are. Without a stated height, they reach the next storey. */
double piena_map_get_wall_height (PienaMap *map, const PienaObject *building);

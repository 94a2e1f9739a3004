/* Chooses the pieces for the walls of a floor plan. */
#pragma once

#include "model/building/floor-plan.h"

/* Adds to @pieces a PienaPlannedPiece for each wall of @plan. */
void piena_floor_plan_list_walls (const PienaFloorPlan *plan, GArray *pieces);

/* The @piece of @set that fits @place, and in @cell where it stands so as to line up with the wall there. 0
 * if the set has none. */
PienaTile piena_floor_plan_fit_piece (const PienaFloorPlan *plan, PienaWallPlace place,
                                      const PienaPieceSet *set, PienaSetPiece piece, PienaCell *cell);

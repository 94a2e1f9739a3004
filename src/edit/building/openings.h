/* Doors, windows and gaps in derived walls. Like the edits of edit.h, these need an open transaction and do
 * not look at locks. */
#pragma once

#include "edit/history/edit.h"
#include "model/building/floor-plan.h"

/* Puts a door or a window (@piece) into the wall at @place, where @plan must have one. It is of the set of
 * @chosen, which may be 0, if that has one that fits, and else of the wall's. One that is there already keeps
 * its id and data. Returns the id, or 0 if no piece fits. */
guint piena_edit_put_opening (PienaHistory *history, const PienaFloorPlan *plan, PienaWallPlace place,
                              PienaSetPiece piece, PienaTile chosen);

/* Removes the door or window at @place, so that the wall is whole again. */
void piena_edit_remove_opening (PienaHistory *history, const PienaFloorPlan *plan, PienaWallPlace place);

/* The doors, windows and gaps that lie in the walls of @plan, as referenced PienaObjects. Free the array. */
GPtrArray *piena_floor_plan_list_openings (const PienaFloorPlan *plan);

/* Where a door, a window or a gap lies, or begins. */
PienaWallPlace piena_map_get_opening_place (PienaMap *map, const PienaObject *opening);

/* After the walls of the storey at @level have changed: removes those of @openings that are in no wall any
 * more, and gives the others to the room or wall that they are in now, if theirs is gone. */
void piena_edit_tidy_openings (PienaHistory *history, double level, const GPtrArray *openings);

/* After the object @owner has got other walls than those of the set @old: exchanges its doors and windows of
 * that set for those of the new one. */
void piena_edit_restyle_openings (PienaHistory *history, guint owner, PienaTile old);

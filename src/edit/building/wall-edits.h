/* Drawing, erasing and moving walls. Like the edits of edit.h, these need an open transaction and do not look
 * at locks. */
#pragma once

#include "edit/history/edit.h"
#include "model/building/sides.h"

/* Lays a wall of the set that @walls names, in place of any that is there. It runs through the top vertices
 * of
 * @corners or, if the set fills cells, through those cells. */
void piena_edit_draw_wall (PienaHistory *history, PienaLayer *layer, const PienaCell *corners,
                           guint n_corners, PienaTile walls);

/* Erases the walls along such a line on the storey at @level, with their doors and windows. */
void piena_edit_erase_wall (PienaHistory *history, double level, const PienaCell *corners, guint n_corners,
                            gboolean in_cells);

/* Moves the straight wall at @place sideways, as far as @by goes across it. The room on one side grows and
 * the one on the other shrinks, down to one cell. Doors and windows go along. */
void piena_edit_move_wall (PienaHistory *history, double level, PienaWallPlace place, PienaCell by);

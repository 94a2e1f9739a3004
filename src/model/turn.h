/* Quarter turns of positions, grids and objects. Clockwise means as seen from above: what lay toward the
 * upper right comes to lie toward the lower right. facings.h chooses the pictures. */
#pragma once

#include "model/map.h"

/* A turn about the top vertex of cell (0, 0), and then a move. */
typedef struct
{
  int quarters; /* clockwise, from 0 to 3 */
  PienaCell shift;
} PienaTurn;

/* Where @area comes to lie. */
PienaArea piena_turn_area (PienaTurn turn, PienaArea area);

/* Where @cell comes to lie. */
PienaCell piena_turn_cell (PienaTurn turn, PienaCell cell);

/* The cell on which @turned, which shows @tile of @map after the turn, begins if @tile began on @cell. */
PienaCell piena_turn_place_tile (PienaTurn turn, PienaMap *map, PienaTile tile, PienaTile turned,
                                 PienaCell cell);

/* Adds to @turn the move that takes @after, where it puts some contents, to the middle of @before, where they
 * were. Turns that are centred so lead back to where they began. */
PienaTurn piena_turn_centre (PienaTurn turn, PienaArea before, PienaArea after);

/* Makes a bounded @grid the one that has its cells after that many @quarters, and returns the turn that takes
 * them there. Staggered rows become staggered columns. */
PienaTurn piena_grid_turn (PienaGrid *grid, int quarters);

/* Turns an unshared object, whose element and class are in @map: its position, picture, figure and the facing
 * that it has or inherits. Text and upright figures stay upright. References are left as they are. */
void piena_object_turn (PienaObject *object, PienaMap *map, PienaTurn turn);

/* Turns an unshared NPC or spawn point of @map that has no facing away from the usual one. */
void piena_object_turn_usual_facing (PienaObject *object, PienaMap *map, int quarters);

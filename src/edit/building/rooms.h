/* Adding and changing rooms, corridors and roofs. Like the edits of edit.h, these need an open transaction
 * and do not look at locks. Doors, windows and gaps whose wall goes away are removed. */
#pragma once

#include "edit/history/edit.h"

/* Adds a room on @area with the walls and the floor of @style, and with the roof of the building that it
 * joins. Returns its id. */
guint piena_edit_add_room (PienaHistory *history, PienaLayer *layer, PienaArea area, PienaBuilding style);

/* Adds a corridor through the cells @corners, with the walls, the floor and the width of @style. Returns its
 * id. */
guint piena_edit_add_corridor (PienaHistory *history, PienaLayer *layer, const PienaCell *corners,
                               guint n_corners, PienaBuilding style);

/* Makes @cells, which may be none, those of the room @id. It is removed if there are none, and left as it is
 * if they reach further than PIENA_MAX_BUILDING_SIZE. This leaves its openings to the caller. */
void piena_edit_set_room_cells (PienaHistory *history, guint id, const PienaCells *cells);

/* Takes @area from all rooms of the storey at @level, and gives it to the room @id. With 0 it goes to none,
 * and corridors lose it too. */
void piena_edit_assign_area (PienaHistory *history, double level, PienaArea area, guint id);

/* Gives the room, corridor or wall @id the walls and the floor of @style. Its doors and windows follow. */
void piena_edit_restyle_building (PienaHistory *history, guint id, PienaBuilding style);

/* Gives the rooms and corridors with these @ids a roof of the set that @roof names, or with 0 none. Outside a
 * preview, it adds the storey that the roof lies on. Cellars get no roof. */
void piena_edit_set_roofs (PienaHistory *history, const GArray *ids, PienaTile roof, PienaRoofShape shape);

/* The ids, as guint, of the room or corridor @id and of all that are joined to it: side by side, or one above
 * the other. Free the array. */
GArray *piena_map_list_joined_rooms (PienaMap *map, guint id);

/* The same, and those of all other objects that stand in them. */
GArray *piena_map_list_whole_building (PienaMap *map, guint id);

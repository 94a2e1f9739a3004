/* Taking walls away, by changing what they are derived from. */
#pragma once

#include "model/building/sides.h"
#include "model/setters.h"

/* Shortens, splits or removes the wall or corridor @line, so that it lies on none of the PienaWallPlaces in
 * @cuts. It runs along edges or, with @in_cells, through cells. The caller keeps a reference to it. */
void piena_map_cut_line (const PienaMapChanger *changer, const PienaObject *line, gboolean in_cells,
                         const GArray *cuts);

/* Shortens, splits or removes the drawn walls and gaps of the storey at @level, so that none lies on any of
 * the PienaWallPlaces in @places. The walls of rooms and corridors stay. */
void piena_map_cut_walls (const PienaMapChanger *changer, double level, const GArray *places);

/* Leaves no derived wall at the PienaWallPlaces in @places: cuts drawn walls, and makes gaps in those of
 * rooms and corridors. */
void piena_map_erase_walls (const PienaMapChanger *changer, double level, const GArray *places);

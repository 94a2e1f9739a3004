/* Derived cells. They lie in ordinary layers, and the map's `covered` lists what the user has put beneath
 * each. Painting such a cell changes what lies beneath. Levels do not cover the ground but add to it. */
#pragma once

#include "model/setters.h"

/* Takes all derived cells away, and lays the PienaCoveredCells of @cells in their place, later ones on top.
 * Their `covered` is not read. NULL lays none. */
void piena_map_lay_cells (const PienaMapChanger *changer, const GArray *cells);

/* Whether a derived cell of @map was painted over since it was laid. */
gboolean piena_map_has_painted_cells (PienaMap *map);

/* Makes the cells that are derived from the object @owner the user's own. */
void piena_map_keep_cells (const PienaMapChanger *changer, guint owner);

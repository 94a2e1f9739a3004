/* Painting a terrain so that the transitions choose themselves. */
#pragma once

#include "edit/history/edit.h"

/* One terrain of a map. */
typedef struct
{
  guint slot;    /* of the palette */
  guint set;     /* the terrain set's id */
  guint terrain; /* from 1, as marks count; 0 if none is meant */
} PienaTerrainChoice;

/* The terrain set that holds the chosen terrain. Unowned; NULL if the map has no such terrain. */
const PienaTerrainSet *piena_terrain_choice_get_set (PienaTerrainChoice choice, PienaMap *map);

/* All of the map's, as an array of PienaTerrainChoice. Free it. */
GArray *piena_map_list_terrains (PienaMap *map);

/* The terrain that covers most of the tile, if it has marks. */
PienaTerrainChoice piena_map_get_tile_terrain (PienaMap *map, PienaTile tile);

/* Gives the cells of @region the terrain, and their neighbours the elements that join them; where no element
 * joins two terrains, those between them are put in. In an edge set it joins the cells of @region to each
 * other, like a road. With @vertices, a corner or mixed set gets it only at the top vertex of each cell.
 *
 * The same cells with the same marks always get the same variants. It needs an open transaction. */
void piena_edit_paint_terrain (PienaHistory *history, PienaLayer *layer, const PienaCells *region,
                               PienaTerrainChoice choice, gboolean vertices);

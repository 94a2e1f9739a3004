/* Which cells an object is on, and where a hotspot shows. Walking, play, probes and exports all ask here.
 * The offset of a layer moves where its objects show, and never their cells. */
#pragma once

#include "model/map.h"

/* The block of cells that @object of @map may be on: with an element, its footprint from the cell that
 * piena_object_get_cell() gives; without, all that its figure touches. */
PienaArea piena_object_get_cells (const PienaObject *object, PienaMap *map);

/* Whether @object is on @cell, given the @area that piena_object_get_cells() returns. A figure is on the
 * cells whose centres it holds, and one that lies within a single cell is on that. */
gboolean piena_object_holds_cell (const PienaObject *object, PienaMap *map, PienaArea area, PienaCell cell);

/* The spot in the plane of @object that shows at the map pixel @point, given its level and its layer's
 * offset. */
PienaSpot piena_object_unproject (const PienaObject *object, PienaMap *map, PienaPoint point);

/* Whether the figure of @hotspot shows at the map pixel @point. A point or a line fills the cells of its
 * corners. */
gboolean piena_hotspot_shows_at (const PienaObject *hotspot, PienaMap *map, PienaPoint point);

/* The tile that shows the door or lever @tile open or pulled, with the same flips; 0 if there is none. */
PienaTile piena_map_get_open_tile (PienaMap *map, PienaTile tile);

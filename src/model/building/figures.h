/* Between the figure of a room, a corridor or a wall, and the cells and edges that it stands for. */
#pragma once

#include "model/building/sides.h"
#include "model/map.h"

/* A block that holds every cell of any map. */
#define PIENA_EVERYWHERE                                                                                     \
  PIENA_AREA (-2 * PIENA_MAX_COORDINATE, -2 * PIENA_MAX_COORDINATE, 4 * PIENA_MAX_COORDINATE,                \
              4 * PIENA_MAX_COORDINATE)

/* Whether content is derived from @object as a building. One in a prefab's instance is a part itself, and its
 * walls come with the prefab. Accepts NULL. */
static inline gboolean
piena_object_builds (const PienaObject *object)
{
  return object && object->building.type != PIENA_BUILDING_NONE && !object->part && !object->instance;
}

/* Whether @object is a piece of a wall or a roof that is derived from a building of @map, which may have
 * just been removed. */
gboolean piena_map_is_built_part (PienaMap *map, const PienaObject *object);

/* The objects of @map that build, unowned and in file order. Free the array. */
GPtrArray *piena_map_list_buildings (PienaMap *map);

/* The block around the figure of a building, of which only PIENA_MAX_BUILDING_SIZE cells a side count. */
PienaArea piena_building_get_area (const PienaObject *object, const PienaGrid *grid);

/* A block around the cells that a building can affect, with its walls and the joins of its neighbours'. */
PienaArea piena_building_get_reach (const PienaObject *object, const PienaGrid *grid);

/* The cells on @grid of a room or a corridor, each 1, whether or not other rooms take them. A wall has none.
 * Free them. */
PienaCells *piena_building_get_cells (const PienaObject *object, const PienaGrid *grid);

/* Gives the unshared @object the area or polygon that holds just @cells, of which there is at least one. */
void piena_building_set_cells (PienaObject *object, const PienaCells *cells);

/* The PienaCells at whose top vertices or in which the polyline of @object has its corners; at least one.
 * Free the array. */
GArray *piena_building_list_corners (const PienaObject *object, const PienaGrid *grid);

/* The PienaWallPlaces along the polyline of @object, in order: edges or, with @in_cells, cells. Free the
 * array. */
GArray *piena_building_list_places (const PienaObject *object, const PienaGrid *grid, gboolean in_cells);

/* Whether the wall @object stands in cells, and not on edges. Its set decides, and for a gap its points. */
gboolean piena_map_wall_fills_cells (PienaMap *map, const PienaObject *object);

/* Gives the unshared @object a polyline through the top vertices of @corners, or with @in_cells through their
 * centres. */
void piena_building_set_line (PienaObject *object, const PienaCell *corners, guint n_corners,
                              gboolean in_cells);

/* Fills @places, which has room for four, with those that a wall, a door or a window takes when @tile stands
 * on @cell. Returns how many they are, which is 0 for any other tile. */
guint piena_map_get_piece_places (PienaMap *map, PienaTile tile, PienaCell cell, PienaWallPlace *places);

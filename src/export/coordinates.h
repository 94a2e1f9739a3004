/* Game coordinates: the pixel, column and row that a place has in a map's export. */
#pragma once

#include "export/output/grid-layout.h"
#include "formats/grids/node-grid.h"

typedef struct
{
  PienaNodeGrid nodes; /* its picture and corner give the pixels, even if it has no nodes */
  gboolean has_nodes;  /* else columns and rows are cells, in `layout` */
  PienaGridLayout layout;
} PienaGameCoordinates;

/* Whether @map is exported for an engine whose grid is not made of its cells. */
gboolean piena_map_is_exported_on_nodes (PienaMap *map);

/* Works out the coordinates of the map that @scene shows, as the settings that it remembers export it. FALSE
 * if its target has none of its own. */
gboolean piena_game_coordinates_init (PienaGameCoordinates *self, PienaScene *scene);

/* The column and row of @cell, or of the node at the map pixel @point, which shows that cell. */
PienaIndex piena_game_coordinates_get_index (const PienaGameCoordinates *self, PienaCell cell,
                                             PienaPoint point);

/* The cell that has the column and row @index, or that lies in the middle of that node of @scene. */
PienaCell piena_game_coordinates_get_cell (const PienaGameCoordinates *self, PienaScene *scene,
                                           PienaIndex index);

/* The map pixel that is exported as the middle of @object of @map. */
PienaPoint piena_game_coordinates_locate_object (const PienaGameCoordinates *self, PienaMap *map,
                                                 const PienaObject *object);

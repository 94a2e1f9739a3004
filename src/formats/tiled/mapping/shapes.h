/* The shapes of objects that have no tile. Tiled lays rectangles and ellipses on the ground of an isometric
 * map, and upright on a staggered one; the others are written as polygons. */
#pragma once

#include "formats/tiled/syntax/tree.h"

/* Keeps the figure that @object has already, from Piena's own members, if the polygon still shows that. */
void piena_tiled_read_figure (PienaTree *tree, PienaNode *node, PienaObject *object, const PienaGrid *grid);

/* Takes the text from @leftovers. */
void piena_tiled_write_figure (PienaTree *tree, PienaNode *node, const PienaObject *object,
                               PienaNode *leftovers, const PienaGrid *grid);

gboolean piena_tiled_needs_polygon (const PienaObject *object, const PienaGrid *grid);

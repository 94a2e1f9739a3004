/* The shapes of objects that have no tile. Tiled lays rectangles and ellipses on the ground of an isometric
 * map, and upright on a staggered one; those that lie the other way are written as polygons. */
#pragma once

#include "formats/tiled/syntax/tree.h"

/* Gives @object the shape in @node. If metadata gave it a shape already and the polygon in @node still shows
 * that shape, it stays. */
void piena_tiled_read_shape (PienaTree *tree, PienaNode *node, PienaObject *object, const PienaGrid *grid);

/* Adds the shape of @object to @node. The style of a text is taken from the object's @extras. */
void piena_tiled_write_shape (PienaTree *tree, PienaNode *node, const PienaObject *object, PienaNode *extras,
                              const PienaGrid *grid);

/* Whether Tiled lacks the object's shape on this grid, so that it is written as a polygon. */
gboolean piena_tiled_needs_polygon (const PienaObject *object, const PienaGrid *grid);

/* The corners by which an area is resized, and a polygon or line is reshaped. A mask has those of its base,
 * and then those of its outline. */
#pragma once

#include "edit/editor/editor.h"

/* The object that shows handles: a lone selected figure that has corners and can be changed. NULL if none
 * does. */
PienaObject *piena_handles_find_object (PienaEditor *editor);

/* Where they show, as an array of PienaPoint. Free it. */
GArray *piena_handles_list (PienaMap *map, const PienaObject *object);

/* The handle within @tolerance map pixels of @point, or -1. */
int piena_handles_find (PienaMap *map, const PienaObject *object, PienaPoint point, double tolerance);

/* The first handle of the edge within @tolerance map pixels of @point, or -1. */
int piena_handles_find_edge (PienaMap *map, const PienaObject *object, PienaPoint point, double tolerance);

/* A copy of @object with one handle at @point. With @snap, corners go to the grid's vertices, and those of a
 * line to cells' centres. */
PienaObject *piena_handles_move (PienaMap *map, const PienaObject *object, int handle, PienaPoint point,
                                 gboolean snap);

/* A copy of a polygon or line with a new corner at @point on @edge; NULL for other objects. */
PienaObject *piena_handles_insert (PienaMap *map, const PienaObject *object, int edge, PienaPoint point);

/* A copy of a polygon or line without one corner; NULL if it cannot lose one. */
PienaObject *piena_handles_remove (const PienaObject *object, int handle);

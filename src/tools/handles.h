/* The corners by which an area is resized, and a polygon or line is reshaped. */
#pragma once

#include "edit/editor/editor.h"

/* The object that shows handles: a lone selected figure that has corners and can be changed. NULL if none
 * does. */
PienaObject *piena_handles_find_object (PienaEditor *editor);

/* Where they show, as an array of PienaPoint. Free it. */
GArray *piena_handles_list (PienaMap *map, const PienaObject *object);

/* The handle, or the first handle of the edge, within @tolerance map pixels of @point; -1 if there is none.
 */
int piena_handles_find (PienaMap *map, const PienaObject *object, PienaPoint point, double tolerance);
int piena_handles_find_edge (PienaMap *map, const PienaObject *object, PienaPoint point, double tolerance);

/* These return a changed copy. Corners snap to the grid's vertices, and those of a line to cells' centres.
 * Only polygons and lines gain and lose corners; NULL if @object cannot. */
PienaObject *piena_handles_move (PienaMap *map, const PienaObject *object, int handle, PienaPoint point,
                                 gboolean snap);
PienaObject *piena_handles_insert (PienaMap *map, const PienaObject *object, int edge, PienaPoint point);
PienaObject *piena_handles_remove (const PienaObject *object, int handle);

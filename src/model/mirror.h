/* Mirror images of cells and objects. */
#pragma once

#include "model/object.h"

/* Where a footprint of @size at @cell comes to begin when @area is mirrored and keeps its first cell. */
PienaCell piena_area_mirror_cell (PienaArea area, PienaCell cell, PienaCell size, PienaMirror mirror);

/* Mirrors an unshared object across the line through @pivot. A picture stays upright. */
void piena_object_mirror (PienaObject *object, const PienaElement *element, const PienaGrid *grid,
                          PienaSpot pivot, PienaMirror mirror);

/* Compares the copies that different maps have of one shared palette. */
#pragma once

#include "model/map.h"

/* Whether the file of @palette gives the same elements to maps of both grids. Tiled's tilesets depend on the
 * grid. */
gboolean piena_palette_reads_alike (PienaPalette *palette, const PienaGrid *one, const PienaGrid *other);

/* Whether both agree in all that their file stores beside the elements. */
gboolean piena_palette_has_same_info (PienaPalette *a, PienaPalette *b);

/* Whether both agree in all that their file stores. */
gboolean piena_palette_has_same_contents (PienaPalette *a, PienaPalette *b);

/* Returns a copy of @palette with the changes that lead from @before to @after, and with its own in other
 * elements. */
PienaPalette *piena_palette_copy_with_changes (PienaPalette *palette, PienaPalette *before,
                                               PienaPalette *after);

/* Whether a cell or an object of @map shows the element @tile, which has no flips. */
gboolean piena_map_shows_element (PienaMap *map, PienaTile tile);

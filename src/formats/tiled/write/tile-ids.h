/* The ids of the tiles in an original collection. A tile has its element's id, unless that is one of the
 * large random ids of a .piena file: games' loaders keep an array with a place for every id. */
#pragma once

#include "formats/tiled/syntax/tree.h"

/* Returns the id of the next element of @palette if its elements do not tell it, because later ones were
 * deleted; else 0. @extras are the palette's, and may be NULL. */
guint piena_tiled_get_next_element_id (PienaPalette *palette, const PienaNode *extras);

/* Returns a guint for each element of @palette, in order: the id of its tile. *@next_id, a result of
 * piena_tiled_get_next_element_id(), becomes what the tileset has to note. Free the array. */
GArray *piena_tiled_number_collection (PienaPalette *palette, const PienaNode *extras, const PienaGrid *grid,
                                       guint *next_id);

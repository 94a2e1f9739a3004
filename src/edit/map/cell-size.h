/* Changing the size of a map's cells. */
#pragma once

#include "edit/history/edit.h"

/* Whether a painting is the map's ground: it has an image layer with a picture that does not repeat, and
 * tiles on fewer than half of its cells. */
gboolean piena_map_is_painted (PienaMap *map);

/* Gives the cells another size in pixels. On a map of tiles everything keeps its cell. On a painted map
 * everything keeps its pixel of the painting: the map gets as many cells as cover the same pixels, and walk
 * layers and levels are sampled anew. Needs an open transaction. FALSE, with nothing changed, if that would
 * take too many cells. */
gboolean piena_edit_set_cell_size (PienaHistory *history, int width, int height, GError **error);

/* Brings in a game's walk grid from a file: finds it beside a painting, and guesses how it lies and what its
 * numbers mean. For any thread. */
#pragma once

#include "formats/grids/walk-table.h"
#include "formats/io.h"

/* Reads the walk grid in `io->file`, to lie over the map pixels @picture of a map with @grid, which is NULL
 * for a map that is yet to be made. Where the file does not say, its rows count @from_top. */
PienaWalkTable *piena_walk_table_load (const PienaIo *io, PienaRect picture, const PienaGrid *grid,
                                       gboolean from_top, GError **error);

/* Gives the nodes of @self the size at which, in their shape, they cover the picture. */
void piena_walk_table_fit (PienaWalkTable *self);

/* Whether @self has nodes that a map's cells can be made for, and is no picture with a number for each pixel
 * or so. */
gboolean piena_walk_table_gives_cells (const PienaWalkTable *self);

/* Whether some of the nodes of @self may fall between the cells of @grid. */
gboolean piena_walk_table_is_finer (const PienaWalkTable *self, const PienaGrid *grid);

/* The GFiles near the painting @image whose names suggest its walk grid, the likeliest first. Free the array.
 */
GPtrArray *piena_list_walk_grids_near (const PienaImage *image);

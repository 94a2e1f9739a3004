/* Writes the cells of tile layers, each layer in a thread. */
#pragma once

#include "formats/tiled/write/writer.h"

/* Has another thread encode @cells for the layer @node. They must last until
 * piena_tiled_finish_writing_cells(). */
void piena_tiled_write_cells (PienaMapWriter *writer, PienaNode *node, const PienaCells *cells,
                              PienaEncoding encoding);

/* Waits until all cells are encoded, and puts them into their layers' records. */
void piena_tiled_finish_writing_cells (PienaMapWriter *writer);

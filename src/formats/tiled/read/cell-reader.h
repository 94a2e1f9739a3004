/* Reads the cells of tile layers, each layer in a thread. */
#pragma once

#include "base/parallel.h"
#include "formats/tiled/read/reader.h"

/* Lists the work of reading the cells of the tile layer @node into @layer. @level is G_MAXINT unless @node
 * holds just one level of @layer. */
void piena_tiled_plan_cells (PienaMapReader *reader, PienaNode *node, PienaLayer *layer, int level);

/* Begins to read all listed cells in other threads. Pass the result to piena_tiled_finish_cells(). */
PienaWorkQueue *piena_tiled_start_cells (PienaMapReader *reader);

/* Waits until the cells are read, joins the levels of each layer, and frees @queue. */
void piena_tiled_finish_cells (PienaMapReader *reader, PienaWorkQueue *queue);

/* The counters from which a Tiled map gives out the ids of layers and objects. */
#pragma once

#include "formats/tiled/read/reader.h"

/* Gives the map the file's counters. Call it before any layer is read. */
void piena_tiled_read_counters (PienaMapReader *reader);

/* Leaves in the tree's root, to be kept as extras, just those counters that the map's ids do not tell. Call
 * it when the map is complete. */
void piena_tiled_keep_counters (PienaMapReader *reader);

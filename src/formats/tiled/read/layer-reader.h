/* Reads the tree of layers. Some of Piena's are written as layers of another type, and metadata says so. */
#pragma once

#include "formats/tiled/read/reader.h"

/* Makes the layers of the tree's root. Their cells and objects are only listed in @reader, to be read later.
 */
void piena_tiled_read_layers (PienaMapReader *reader);

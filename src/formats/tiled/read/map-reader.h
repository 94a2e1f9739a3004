/* A Tiled map, from its bytes to the model. */
#pragma once

#include "formats/format.h"

/* Reads a map in either of Tiled's syntaxes, with the tilesets and templates that it names. */
PienaMap *piena_tiled_read_map (GBytes *bytes, const PienaIo *io, GError **error);

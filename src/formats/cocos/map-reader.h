/* Reads a Cocos map: its background, its walk grid sampled onto cells, and its objects. */
#pragma once

#include "formats/format.h"

/* Reads the map in @bytes, which are the contents of `io->file`. */
PienaMap *piena_cocos_read_map (GBytes *bytes, const PienaIo *io, GError **error);

/* Reads a Flare map, with its art from the mod that holds it and those that that requires. */
#pragma once

#include "formats/flare/keys.h"
#include "model/map.h"

#define PIENA_FLARE_MAX_MAP_SIZE 2048 /* cells a side */

/* Reads the map in @bytes, the contents of `io->file`. Art that cannot be read gives a warning. */
PienaMap *piena_flare_read_map (GBytes *bytes, const PienaIo *io, GError **error);

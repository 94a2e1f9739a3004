/* The maps of the Flare engine. docs/flare.md says what each part becomes. */
#pragma once

#include "formats/format.h"

extern const PienaFormat piena_flare_format;

/* Whether @map was once read from a Flare map, as only such a map can be written as one. */
gboolean piena_map_came_from_flare (PienaMap *map);

/* Turns what reacts in a map into Flare's events. */
#pragma once

#include "export/flare/mod.h"

/* Gives the `result` of @map its spawn, its events, and the objects that came from Flare. Locked doors are
 * added to its `collision`. All other maps of @mod must have their paths and cells by now. */
void piena_flare_add_events (const PienaMod *mod, PienaModMap *map, const PienaIo *io);

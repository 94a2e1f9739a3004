/* Flare's events open gates and lower bridges by changing the collision layer. Play runs no such events, so a
 * walk layer of its own opens those cells from the start. It is no part of the Flare map. */
#pragma once

#include "formats/flare-mod/lines.h"
#include "model/map.h"

/* For building: adds that layer to @map, if the events in @text or their scripts open any blocked cell. */
void piena_flare_add_gates (PienaMap *map, const PienaFlareText *text, const PienaFlareMods *mods);

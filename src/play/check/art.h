/* Finds palettes, elements and pictures that a map names and that are missing or cannot be read. */
#pragma once

#include "play/check/problem.h"
#include "play/check/readers.h"

/* Adds to @problems the faults of all the art of @map: errors for what it uses, and warnings for the rest. */
void piena_check_art (PienaMap *map, const PienaCheckReaders *readers, GPtrArray *problems);

/* Lists as errors the faults of the art that a game would show: that of visible layers and objects, of
 * characters, and of the tile @player, which may be 0. An element with no picture at all is a warning. Free
 * the array of PienaProblems. */
GPtrArray *piena_check_shown_art (PienaMap *map, PienaTile player, const PienaCheckReaders *readers);

/* Finds references that have lost their target, or that could mean several. */
#pragma once

#include "play/check/other-maps.h"
#include "play/check/problem.h"

/* Adds to @problems each reference of the indexed map to an object that is gone, to an id or a name that
 * several objects share, to a cell outside the map, or to a file that is not there. Adds to @misdirected the
 * ids of the teleports and NPCs whose target or route is among them. The keys of @files are the GFiles that
 * have been looked for already. */
void piena_check_references (const PienaObjectIndex *object_index, PienaOtherMaps *others, GHashTable *files,
                             GHashTable *misdirected, GPtrArray *problems);

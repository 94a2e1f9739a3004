/* Lists a map's problems, in time linear in its contents. */
#pragma once

#include "play/check/problem.h"
#include "play/check/readers.h"
#include "play/walk/regions.h"

/* Lists the PienaProblems of the indexed map, whose walkable @regions are given, errors first. Free the
 * array. */
GPtrArray *piena_check_all (const PienaObjectIndex *object_index, const PienaRegions *regions,
                            const PienaCheckReaders *readers);

/* Lists the PienaProblems of @map without reading its pictures, errors first. Teleports to other maps are
 * followed with @load, which may be NULL. It fails only by being cancelled. Free the array. */
GPtrArray *piena_check_map (PienaMap *map, PienaMapLoader load, gpointer data, PienaProgress *progress,
                            GError **error);

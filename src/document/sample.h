/* The sample project that comes with the program. It is only ever opened as a copy, in the user's data
 * folder. */
#pragma once

#include "model/map.h"

/* Returns the first map of a copy of the sample that nobody has changed, whose layers, objects and classes
 * are named in the user's language. It makes such a copy if there is none, and leaves the changed ones as
 * they are. For any thread.
 */
GFile *piena_sample_dup_map (GError **error);

/* Returns whether @file lies in one of the sample's copies. */
gboolean piena_sample_holds (GFile *file);

/* Returns the folder of the sample's copy whose palette @map uses, if the map is saved as a @file outside
 * that folder and so needs art of its own. Otherwise NULL. */
GFile *piena_sample_dup_art_folder (PienaMap *map, GFile *file);

/* The art that comes with the program. A saved map uses a copy beside it, so that it opens anywhere. */
#pragma once

#include "document/collect.h"

/* @name in the folder of the starter art, or with NULL that folder. */
GFile *piena_starter_dup_file (const char *name);

/* Copies the starter art beside @file if @map, which is to be saved there, uses any; else *@copy stays NULL.
 * It takes @earlier, the folder of this document's last copy or NULL, if that lies there. Otherwise it takes
 * one that holds no different file, and for a palette that is @edited one that no other map uses yet. For any
 * thread. */
gboolean piena_starter_copy (PienaMap *map, GFile *file, GFile *earlier, gboolean edited,
                             PienaCollection **copy, GError **error);

/* Makes @map name the copy. This is no edit: it leaves no step to undo. */
void piena_starter_use_copy (PienaMap *map, const PienaCollection *copy);

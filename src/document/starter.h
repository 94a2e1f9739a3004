/* The art that comes with the program. A saved map uses a copy beside it, so that it opens anywhere. */
#pragma once

#include "document/collect.h"

/* Returns the file @name in the folder of the starter art, or that folder if @name is NULL. */
GFile *piena_starter_dup_file (const char *name);

/* Copies the starter art from the folder @starter into a folder beside @file, or beside the file of its
 * project, if @map, which is to be saved there, uses any; else *@copy stays NULL. @earlier is the folder of
 * this document's last copy, or NULL, and is used again if it lies there. Otherwise an existing folder is
 * shared if its files are the same and the palette is not @edited. For any thread. */
gboolean piena_starter_copy (PienaMap *map, GFile *starter, GFile *file, GFile *earlier, gboolean edited,
                             PienaCollection **copy, GError **error);

/* Makes @map name the copy. This is no edit: it leaves no step to undo. */
void piena_starter_use_copy (PienaMap *map, const PienaCollection *copy);

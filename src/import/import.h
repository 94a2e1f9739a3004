/* Add Art: turns pictures, folders and atlas definitions into elements and backgrounds. The dialog and
 * `piena-cli import` both read a plan and apply it; the dialog may cut its sources another way and plan again
 * in between. */
#pragma once

#include "edit/history/edit.h"
#include "import/plan.h"
#include "render/art/art.h"

/* The plan for the GFiles @files and for what lies in and below those that are folders, each cut as its
 * definition says or as seems best, for the map in @map_file, which may be NULL. A bad file gives a problem
 * and does not stop the others. It fails if a folder cannot be listed, or there are no pictures or too many.
 * See piena_import_plan_new() for
 * @cell_width. Any thread may call it. */
PienaImportPlan *piena_import_read_files (const GPtrArray *files, GFile *map_file, const PienaGrid *grid,
                                          int cell_width, PienaProgress *progress, GError **error);

/* The name for a new palette of the GFiles @files. Free it. */
char *piena_import_dup_name (const GPtrArray *files);

/* As one undo step, adds the elements of @plan to @palette, or to a new one called @name if that is NULL, and
 * its backgrounds to the map. @art gets their pixels. Returns the tiles of the elements that were new. */
GArray *piena_import_apply (PienaHistory *history, PienaArt *art, const PienaImportPlan *plan,
                            PienaPalette *palette, const char *name, GError **error);

/* Add Art: turns picture files, and folders of them, into elements and backgrounds. */
#pragma once

#include "edit/history/edit.h"
#include "import/import-file.h"
#include "render/art/art.h"

#define PIENA_MAX_IMPORT_FILES 10000

/* The PienaImportFiles of @files, and of the pictures in and below those that are folders, each cut as seems
 * best, for the map in @map_file, which may be NULL. A bad picture gets a `problem` and does not stop the
 * others. It fails if a folder cannot be listed or there are too many. Any thread may call it. */
GPtrArray *piena_import_read_files (const GPtrArray *files, GFile *map_file, const PienaGrid *grid,
                                    PienaProgress *progress, GError **error);

/* As one undo step, adds the elements of the PienaImportFiles @sources to @palette, or to a new one called
 * @name if that is NULL, and their backgrounds to the map. @art gets their pixels. Returns the tiles of the
 * elements that were new. */
GArray *piena_import_apply (PienaHistory *history, PienaArt *art, const GPtrArray *sources,
                            PienaPalette *palette, const char *name, GError **error);

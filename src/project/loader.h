/* Gives workers other maps: an open one with its unsaved edits, and any other from its file. Each has the
 * definitions of its own project, and each shared palette is read once. A loader shows projects and tabs as
 * they were when it was made, and any number of threads may use it.
 *
 * The window gets one from piena_projects_new_loader(). Load with piena_load_other_map(), which is a
 * PienaMapLoader whose data is the loader, or put it in a PienaIo. The maps are the caller's own, and may be
 * changed. */
#pragma once

#include "formats/format.h"
#include "project/palette-cache.h"

/* Makes a loader that knows only what is on the disk. */
PienaLoader *piena_loader_new (void);

/* Adds a reference to @self. */
PienaLoader *piena_loader_ref (PienaLoader *self);

/* Drops a reference to @self. */
void piena_loader_unref (PienaLoader *self);

/* Reads the map in `io->file` as it is saved, even if it is open, and gives it its project's definitions.
 * @format, if given, receives the file's. */
PienaMap *piena_loader_read_map (PienaLoader *self, const PienaIo *io, const PienaFormat **format,
                                 GError **error);

/* Does what piena_load_other_map() does for `io->file`, with progress and warnings. */
PienaMap *piena_loader_load_map (PienaLoader *loader, const PienaIo *io, GError **error);

/* Whether the map in @file comes from an open document, and not from the disk. */
gboolean piena_loader_is_open (PienaLoader *self, GFile *file);

/* The rest are for building, before any other thread has the loader. */

/* Says that the project whose own file is @file has those @definitions and @palettes, which are referenced
 * and may be NULL. */
void piena_loader_add_project (PienaLoader *self, GFile *file, PienaDefinitions *definitions,
                               PienaPaletteCache *palettes);

/* Says that the map in @file is open, and is @snapshot, which is referenced and must not change. */
void piena_loader_add_map (PienaLoader *self, GFile *file, PienaMap *snapshot);

/* Says that the shared @palette, which is referenced and must not change, has unsaved edits in a map of
 * @grid. They count for all maps of the project of @project_file, which has been added. */
void piena_loader_add_palette (PienaLoader *loader, GFile *project_file, PienaPalette *palette,
                               const PienaGrid *grid);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaLoader, piena_loader_unref)

/* Exports all maps of a project: a bundle for each, in a folder of the map's name, and a list of them.
 * docs/projects.md describes the result. For any thread. */
#pragma once

#include "export/output/target.h"

#define PIENA_PROJECT_LIST "project.json"

/* Returns the settings for @map, the contents of `io->file`, or NULL with @error set. */
typedef PienaExportSettings *(*PienaSettingsFunc) (PienaMap *map, const PienaIo *io, gpointer data,
                                                   GError **error);

/* Exports the maps of the project whose own file is `io->file` into @folder, taking them from `io->loader`.
 * Each warning names its map. A map that fails keeps its earlier bundle and does not stop the others; @error
 * then names each with its cause. The bundles of maps that are gone are removed.
 * A @target that writes all maps together does so, all or none. */
gboolean piena_export_project (const PienaExportTarget *target, GFile *folder,
                               PienaSettingsFunc choose_settings, gpointer data, const PienaIo *io,
                               GError **error);

/* Writes a game bundle: one JSON file with all that a game needs to know of a map, and its pictures.
 * docs/bundle.md describes it. In an empty folder, the same map and settings always give the same bytes. */
#pragma once

#include "export/output/target.h"

#define PIENA_BUNDLE_FILE "map.json"
#define PIENA_BUNDLE_PLAYER "index.html"

extern const PienaExportTarget piena_bundle_target;

/* Adds the bundle of @baked to @folder. With @chunk_files, a large map's pieces and scenery are in those
 * alone, which the web player cannot read. */
gboolean piena_bundle_write (const PienaBakedMap *baked, const PienaExportSettings *settings,
                             gboolean chunk_files, PienaFolder *folder, const PienaIo *io, GError **error);

/* Exports @map as a bundle into @folder, as piena_export_target_run() describes. */
gboolean piena_export_bundle (PienaMap *map, PienaArt *art, const PienaExportSettings *settings,
                              GFile *folder, const PienaIo *io, GError **error);

/* Writes a game bundle: one JSON file with all that a game needs to know of a map, and its pictures.
 * docs/bundle.md describes it. The same map and settings always give the same bytes. */
#pragma once

#include "export/bundle/settings.h"
#include "render/art/art.h"

#define PIENA_BUNDLE_PLAYER "index.html"

/* `io->file` is the map's own file, or NULL: the bundle is named after it, and paths in properties are
 * relative to it. Nothing may change @map meanwhile. A failure leaves @folder as it was. */
gboolean piena_export_bundle (PienaMap *map, PienaArt *art, const PienaExportSettings *settings,
                              GFile *folder, const PienaIo *io, GError **error);

/* What a bundle calls the map in @file: its name without folder and extension. Free it. */
char *piena_export_dup_map_name (GFile *file);

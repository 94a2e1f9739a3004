/* A target is what an export is written for, such as the generic bundle. Each has a folder under export/ with
 * one descriptor, and a line in the list in export/targets.c. */
#pragma once

#include "export/bake/baked-map.h"
#include "export/output/folder.h"
#include "export/output/settings.h"

typedef struct
{
  const char *id;

  /* Adds the files for @baked to @folder, without committing them. */
  gboolean (*write) (const PienaBakedMap *baked, const PienaExportSettings *settings, PienaFolder *folder,
                     const PienaIo *io, GError **error);
} PienaExportTarget;

/* Exports @map for @target into @folder. `io->file` is the map's own file, or NULL: the export is named after
 * it, and paths in properties are relative to it. Nothing may change @map meanwhile. It fails if the result
 * would show missing art, and adds the map's other errors to the warnings of @io. A failure leaves @folder as
 * it was. */
gboolean piena_export_target_run (const PienaExportTarget *target, PienaMap *map, PienaArt *art,
                                  const PienaExportSettings *settings, GFile *folder, const PienaIo *io,
                                  GError **error);

/* One version of a map, a palette or a project, in whatever format. Merging and comparing work on how Piena's
 * own format spells it. `io->file` is the file's real name, from which its paths count. */
#pragma once

#include "formats/format.h"

typedef enum
{
  PIENA_FILE_MAP,
  PIENA_FILE_PALETTE,
  PIENA_FILE_PROJECT,
} PienaFileType;

typedef struct
{
  PienaFileType type;
  const PienaFormat *format;     /* Piena's own for a project */
  PienaMap *map;                 /* a palette is the only one of an empty map; NULL for a project */
  PienaDefinitions *definitions; /* of a project */
} PienaFileVersion;

/* Sets the `type` and `format` that @bytes have, without reading them. The name of @file only settles doubts.
 * FALSE if they are no file that Piena can merge. */
gboolean piena_version_identify (PienaFileVersion *self, GBytes *bytes, GFile *file);

/* Reads @bytes into a cleared version. */
gboolean piena_version_read (PienaFileVersion *self, GBytes *bytes, const PienaIo *io, GError **error);

/* Returns the version as a file in Piena's own format. */
GBytes *piena_version_spell (const PienaFileVersion *self, const PienaIo *io, GError **error);

/* Returns @self, which was just read from Piena's own format, as a file in @format. */
GBytes *piena_version_write (const PienaFileVersion *self, const PienaFormat *format, const PienaIo *io,
                             GError **error);

/* Frees what the version owns. */
void piena_version_clear (PienaFileVersion *self);

/* Has @map, which nothing observes, count ids on from those that @model has given out. */
void piena_map_adopt_counters (PienaMap *map, PienaMap *model);

/* Gives @map, which nothing observes, what @model knows of its files and Piena's own format does not hold. */
void piena_map_adopt_origins (PienaMap *map, PienaMap *model);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PienaFileVersion, piena_version_clear)

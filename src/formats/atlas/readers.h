/* The kinds of atlas definition. Each is one descriptor, and a line in the list in readers.c. Readers run in
 * any thread and decode no picture. */
#pragma once

#include "formats/atlas/definition.h"
#include "formats/io.h"

#define PIENA_MAX_ATLAS_SIZE (32 << 20) /* bytes of a definition */

typedef struct
{
  const char *const *extensions; /* such as ".json" */

  /* Whether @text, which comes from a file with such an extension, is meant as this kind, even if it is
   * broken. It is UTF-8 without a byte order mark, and ends with a NUL. */
  gboolean (*sniff) (const char *text);

  /* Fills @atlas from @text, which is as above. Faults go through piena_io_fail(). */
  gboolean (*read) (PienaAtlasDefinition *atlas, const char *text, const PienaIo *io, GError **error);

  /* Returns the GFiles of definitions for @picture that do not lie beside it under its name. May be NULL. */
  GPtrArray *(*locate) (GFile *picture);
} PienaAtlasReader;

/* Whether @file has the extension of some kind of definition. It is not opened. */
gboolean piena_atlas_has_extension (GFile *file);

/* Returns the extensions of all kinds, such as ".json", in an array that ends with NULL. */
GPtrArray *piena_atlas_list_extensions (void);

/* Whether @file is meant as a definition. Only its beginning is read. */
gboolean piena_file_is_atlas_definition (GFile *file);

/* Reads the definition in `io->file`. A file that is not meant as one fails with
 * PIENA_FORMAT_ERROR_UNSUPPORTED. */
PienaAtlasDefinition *piena_atlas_definition_load (const PienaIo *io, GError **error);

/* Reads a definition from @bytes, which are the contents of `io->file`. */
PienaAtlasDefinition *piena_atlas_definition_parse (GBytes *bytes, const PienaIo *io, GError **error);

/* Returns the GFiles of definitions that readers find for @picture in other folders than its own. */
GPtrArray *piena_atlas_locate_definitions (GFile *picture);

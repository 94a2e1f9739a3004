/* One kind of atlas definition: a descriptor, and a line in the list in readers.c. Readers run in any thread
 * and decode no picture. */
#pragma once

#include "formats/atlas/definition.h"
#include "formats/io.h"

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

/* Finds and reads atlas definitions of all kinds. Any thread may call these functions. */
#pragma once

#include "formats/atlas/definition.h"
#include "formats/io.h"

#define PIENA_MAX_ATLAS_SIZE (32 << 20) /* bytes of a definition */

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

/* Tiled's project file, .tiled-project.
 *
 * Tiled knows no inheritance, ranges, help, cells or tables. Its classes therefore get all the fields that
 * they inherit, and one of the project's properties, the *notes*, holds as a .piena-project those definitions
 * that say more than Tiled can. When reading, what Tiled shows counts; the notes add to what still fits them.
 *
 * What only Tiled understands is kept in each `extra`, under "tiled". */
#pragma once

#include "formats/json/reader.h"

#define PIENA_TILED_NOTES "piena:definitions"

/* The member of the notes that lists the types which only stand for something else: a built-in class or enum,
 * a table's ids, or an enum as flags. */
#define PIENA_TILED_DERIVED "derived_types"

/* Reads the definitions in @bytes. */
PienaDefinitions *piena_tiled_project_read (GBytes *bytes, const PienaIo *io, GError **error);

/* Writes @definitions, laid out as Tiled does it. */
GBytes *piena_tiled_project_write (const PienaDefinitions *definitions, const PienaIo *io, GError **error);

/* Writes @definitions and the built-in classes, with the settings that @old has for Tiled. Both may be NULL.
 */
GBytes *piena_tiled_project_export (const PienaDefinitions *definitions, const PienaDefinitions *old,
                                    const PienaIo *io, GError **error);

/* Whether the JSON @value is what would be written as the default of @field. */
gboolean piena_tiled_project_is_default (JsonNode *value, const PienaClassField *field,
                                         const PienaDefinitions *definitions, const PienaIo *io);

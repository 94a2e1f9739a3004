/* Piena's own project file, .piena-project. */
#pragma once

#include "formats/field-values.h"
#include "formats/json/reader.h"
#include "formats/json/writer.h"

#define PIENA_PROJECT_FORMAT "piena-project"

/* Reads the definitions in @bytes. */
PienaDefinitions *piena_native_project_read (GBytes *bytes, const PienaIo *io, GError **error);

/* Writes @definitions, with a line for each of them and each field. */
GBytes *piena_native_project_write (const PienaDefinitions *definitions, const PienaIo *io, GError **error);

/* The member @name of @node, which must be an array of at most @limit items; NULL if it is absent or faulty.
 */
JsonNode *piena_project_get_list (PienaJson *json, JsonNode *node, const char *name, guint limit);

/* The member "name" of @node, which must be an object. It is a fault, and gives "", if that is missing or
 * empty. */
const char *piena_project_get_name (PienaJson *json, JsonNode *node);

/* Gives the defaults of @definitions, which are still being read, the types of their fields. */
void piena_project_type_defaults (PienaDefinitions *definitions, PienaAlphaPlace alpha, const PienaIo *io);

/* Takes the text out of @json. It fails if some text was not UTF-8. */
GBytes *piena_project_finish_writing (PienaJsonWriter *json, const PienaIo *io, GError **error);

/* The user's properties as plain JSON, without their types. */
#pragma once

#include "export/bake/map-names.h"
#include "formats/json/writer.h"

/* Writes the value of @property to @json as the member @name. Files go by their @names. */
void piena_put_plain_value (PienaJsonWriter *json, const char *name, const PienaProperty *property,
                            const PienaMapNames *names);

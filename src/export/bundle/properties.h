/* The user's properties in a bundle: their values as plain JSON, and their types beside them. */
#pragma once

#include "export/bundle/writer.h"

/* Writes the value of @property to @json as the member @name. */
void piena_bundle_put_value (PienaBundleWriter *self, PienaJsonWriter *json, const char *name,
                             const PienaProperty *property);

/* Writes the members "properties" and "property_types" to @json: @properties over the defaults of the class
 * @class_name, which may be NULL. Writes nothing if there are none. */
void piena_bundle_put_properties (PienaBundleWriter *self, PienaJsonWriter *json, const char *class_name,
                                  const PienaProperties *properties);

/* Writes the member "class" to @json, spelled as the project defines it; nothing if @class_name is NULL. */
void piena_bundle_put_class (PienaBundleWriter *self, PienaJsonWriter *json, const char *class_name);

/* The user's properties in a bundle: their values as plain JSON, and their types beside them. */
#pragma once

#include "export/bundle/writer.h"

/* Writes the value of @property to @json as the member @name. */
void piena_bundle_put_value (PienaBundleWriter *self, PienaJsonWriter *json, const char *name, const PienaProperty *property);

/* Writes the members "properties" and "property_types" to @json, unless @properties is empty. */
void piena_bundle_put_properties (PienaBundleWriter *self, PienaJsonWriter *json, const PienaProperties *properties);

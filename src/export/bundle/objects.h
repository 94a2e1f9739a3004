/* A bundle's objects and hotspots. */
#pragma once

#include "export/bundle/writer.h"

/* Writes the members "start", "objects" and "hotspots". */
void piena_bundle_put_objects (PienaBundleWriter *self);

/* A bundle's objects and hotspots. */
#pragma once

#include "export/bundle/writer.h"

/* Writes the members "start", "objects", "hotspots" and "collision". */
void piena_bundle_put_objects (PienaBundleWriter *self);

/* The classes, enums and lookup tables of a map's project, in its bundle. */
#pragma once

#include "export/bundle/writer.h"

/* Writes the member "definitions", unless the map has no project. */
void piena_bundle_put_definitions (PienaBundleWriter *self);

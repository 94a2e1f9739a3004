/* The painted regions of a bundle. */
#pragma once

#include "export/bundle/writer.h"

/* Writes the list of regions, and the grids of their numbers and of the walking costs. A map without regions
 * gets none of these. */
gboolean piena_bundle_put_regions (PienaBundleWriter *self, GError **error);

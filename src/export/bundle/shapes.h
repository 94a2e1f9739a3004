/* What a bundle offers to engines with physics and navigation of their own. */
#pragma once

#include "export/bundle/writer.h"

/* Writes the members "planes", "outlines" and "navigation"; for a large map, into the file that the member
 * "shapes" names. */
gboolean piena_bundle_put_shapes (PienaBundleWriter *self, GError **error);

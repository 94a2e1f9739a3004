/* What a bundle shows, in the order of drawing: the layers below the characters, the pieces among them, and
 * the layers above. A layer is a grid of tiles, a list of pieces, or slices. */
#pragma once

#include "export/bundle/writer.h"

/* Writes the members "below", "pieces" and "above", and adds any slices to the folder. */
gboolean piena_bundle_put_drawing (PienaBundleWriter *self, GError **error);

/* The layers and palettes of a map as the user arranged them, with their classes and properties. Nothing here
 * is needed for drawing or walking. */
#pragma once

#include "export/bundle/writer.h"

/* Writes the member "layers": every layer and group, hidden and empty ones too. */
void piena_bundle_put_layer_data (PienaBundleWriter *self);

/* Writes the member "palettes", with their elements and terrains. */
void piena_bundle_put_palette_data (PienaBundleWriter *self);

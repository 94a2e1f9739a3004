/* Writes the tree of layers. A kind of layer that Tiled lacks is written as another, and metadata says so. */
#pragma once

#include "formats/tiled/write/writer.h"

/* Whether an image layer is written as a tile object, because Tiled cannot scale an image layer. */
gboolean piena_tiled_is_scaled_picture (const PienaMapWriter *writer, const PienaLayerInfo *info);

/* Writes the layers in @group, with all that they hold, into the record @parent. */
void piena_tiled_write_layers (PienaMapWriter *writer, PienaNode *parent, PienaLayer *group);

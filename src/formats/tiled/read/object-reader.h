/* Reads objects. Where Tiled shows an object says where it stands, so that one that was moved there has
 * moved. */
#pragma once

#include "formats/tiled/read/reader.h"

/* Reads the templates that objects name. It may add tilesets, so call it before any other thread starts. */
void piena_tiled_read_templates (PienaMapReader *reader);

/* Reads the objects of all layers into the map. */
void piena_tiled_read_objects (PienaMapReader *reader);

/* Gives the tile object @object the scale for the size in @node and, unless it @has_offset, its usual offset.
 * Returns the distance in map pixels from where it stands to its position in Tiled. */
PienaPoint piena_tiled_fit_picture (PienaTree *tree, PienaNode *node, PienaObject *object,
                                    const PienaObjectTile *shown, gboolean has_offset, const PienaGrid *grid);

/* Writes objects, placed so that Tiled shows each where Piena does. */
#pragma once

#include "formats/tiled/write/writer.h"

/* Writes the objects of @layer into its record @node, in an order in which Tiled draws them as Piena does. */
void piena_tiled_write_objects (PienaMapWriter *writer, PienaNode *node, PienaLayer *layer);

/* The objects and hotspots of a plain map: shapes on the ground with their data, and without pictures. */
#pragma once

#include "export/tiled/plain-map.h"

/* Adds a hidden layer to @self for each layer of the map that has objects. */
void piena_plain_map_add_entities (PienaPlainMap *self);

/* Reads what a Cocos map has besides its picture and its walk grid: the spawn, teleports, items and the
 * game's own members. */
#pragma once

#include "formats/grids/node-grid.h"
#include "formats/json/reader.h"

/* Reads the lattice of the map @root into @nodes, and gives the cells that it is sampled onto. The columns
 * and rows are those of its walk grid. Returns FALSE after a fault, which @json records. */
gboolean piena_cocos_read_lattice (PienaJson *json, JsonNode *root, PienaNodeGrid *nodes, PienaGrid *grid);

/* Adds the objects of the map @root, which lie on @nodes, to @layer. */
void piena_cocos_read_objects (PienaJson *json, JsonNode *root, const PienaNodeGrid *nodes, PienaLayer *layer,
                               const PienaIo *io);

/* The members of @object that are not among @known, which ends with NULL, as properties; NULL if there are
 * none. */
PienaProperties *piena_cocos_read_properties (JsonNode *object, const char *const *known);

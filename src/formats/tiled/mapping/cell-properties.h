/* Tiled has no type of property for a cell. One is written as text such as "3,4", which survives at any depth
 * and in any version, and the owner's metadata lists which of its properties are cells. */
#pragma once

#include "model/properties.h"

/* The name of that list. */
#define PIENA_TILED_CELLS "piena:cells"

/* Returns the paths of the cells among @properties with spaces between them, such as "/target /stops/0"; NULL
 * if there are none. Free it. */
char *piena_tiled_list_cell_properties (const PienaProperties *properties);

/* Turns the texts that @list names into cells, unless they spell none. Nothing may share @properties yet. */
void piena_tiled_restore_cell_properties (PienaProperties *properties, const char *list);

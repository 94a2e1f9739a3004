/* Tiled has no type of property for a cell. One is written as text such as "3,4", and the owner's metadata
 * lists which of its properties are cells. Tiled empties a class that no project defines, and before
 * version 1.12 a list, so the metadata also has a copy of those that hold a cell. */
#pragma once

#include "formats/tiled/syntax/tree.h"

/* The metadata that lists the cells, by paths such as "/target /stops/0". */
#define PIENA_TILED_CELLS "piena:cells"

/* The metadata with the copies. */
#define PIENA_TILED_NESTED "piena:nested"

/* Gives @owner the metadata for the cells among @properties, if there are any. */
void piena_tiled_note_cell_properties (PienaTree *tree, PienaNode *owner, const PienaProperties *properties);

/* Turns the texts among @properties that the metadata of @owner lists into cells, and refills what Tiled has
 * emptied. Nothing may share @properties yet. */
void piena_tiled_restore_cell_properties (PienaTree *tree, PienaNode *owner, PienaProperties *properties);

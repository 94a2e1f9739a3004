/* Tiled has no type of property for a *place*: a cell, or an object of another map. One is written as text
 * such as "3,4" or "cave.tmx#12", and the owner's metadata lists which of its properties are places. Tiled
 * empties a class that no project defines, and before version 1.12 a list, so the metadata also has a copy of
 * those that hold a place. */
#pragma once

#include "formats/tiled/syntax/tree.h"

/* The metadata that lists the places, by paths such as "/target /stops/0". */
#define PIENA_TILED_CELLS "piena:cells"

/* The metadata with the copies. */
#define PIENA_TILED_NESTED "piena:nested"

/* Whether @property is a cell, or names an object of another map. */
gboolean piena_tiled_is_place (const PienaProperty *property);

/* Gives @owner the metadata for the places among @properties, if there are any. */
void piena_tiled_note_cell_properties (PienaTree *tree, PienaNode *owner, const PienaProperties *properties);

/* Turns the texts among @properties that the metadata of @owner lists into places, and refills what Tiled has
 * emptied. Nothing may share @properties yet. */
void piena_tiled_restore_cell_properties (PienaTree *tree, PienaNode *owner, PienaProperties *properties);

/* Makes the tiles of a tileset: those that are cut from its sheet, and those that it lists. */
#pragma once

#include "formats/tiled/read/tileset-state.h"

/* Fills `set->tiles`, with all that each tile says of itself alone. */
void piena_tiled_read_tiles (PienaTilesetState *set);

/* Gives each tile its place on the cell, its animation, its properties and its extras, once all elements have
 * their ids. */
void piena_tiled_finish_tiles (PienaTilesetState *set);

/* Turns a tileset's tiles into a palette's elements. Metadata names elements by id, and Tiled does not update
 * it when it renumbers a sheet, so this also finds what those ids mean now. */
#pragma once

#include "formats/tiled/read/tileset-state.h"

/* Gives ids to the tiles whose role is OWN and to the elements that only the metadata holds, and puts them
 * into the palette, in the order in which Tiled shows the tiles. */
void piena_tiled_put_elements (PienaTilesetState *set);

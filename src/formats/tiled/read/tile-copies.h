/* Some tiles are only copies of an element: those of a shared palette, and those that show an element again
 * with another offset. Their metadata says what Piena wrote, which tells what was changed in Tiled. */
#pragma once

#include "formats/tiled/read/tileset-state.h"

/* Makes sure that a tile whose role is SAME names the element of @palette that has its picture, although
 * Tiled may have renumbered the palette's sheet. If the sheet has lost that picture, the tile's role becomes
 * ADDED. */
void piena_tiled_match_copy (PienaPalette *palette, PienaTilesetTile *tile);

/* Gives the element of @palette that @tile is a copy of whatever was changed on the tile in Tiled. It warns
 * to @io of what the element cannot take. */
void piena_tiled_adopt_changes (PienaPalette *palette, const PienaTilesetTile *tile, gboolean is_in_sheet,
                                const PienaIo *io);

/* Returns a new element for a tile that no palette has. If the tile began as a copy of an element of
 * @palette, which may be NULL, it covers and blocks the same cells. */
PienaElement *piena_tiled_copy_added (PienaPalette *palette, const PienaTilesetTile *tile);

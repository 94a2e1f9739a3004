/* The formats of the Tiled map editor: TMX with TSX, and TMJ with TSJ. docs/tiled.md says what maps to what.
 */
#pragma once

#include "formats/format.h"

extern const PienaFormat piena_tmx_format, piena_tmj_format;

/* An object that was read while its tileset was missing is not yet where Tiled draws it. Now that @map has
 * its element, this gives a copy that is; or NULL if there is nothing to do. */
PienaObject *piena_tiled_place_found_object (PienaMap *map, const PienaObject *object);

/* The same for a tileset whose pictures were missing and had no declared size: a copy of @palette whose
 * elements are cut and placed by the pictures as found, or NULL. @before is the palette as it was while they
 * were missing. */
PienaPalette *piena_tiled_cut_found_pictures (PienaPalette *palette, PienaPalette *before,
                                              const PienaGrid *grid);

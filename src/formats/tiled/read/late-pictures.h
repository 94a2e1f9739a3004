/* Finishes reading what depends on a tileset or picture that was missing when the map was opened. */
#pragma once

#include "model/map.h"

/* An object that was read while its tileset was missing is not yet where Tiled draws it. Once @map has its
 * element, this returns a copy that is; NULL if there is nothing to do. */
PienaObject *piena_tiled_place_relinked_object (PienaMap *map, const PienaObject *object);

/* A tileset whose pictures were missing and had no declared size is not yet cut into tiles. Once they can be
 * read, this returns a copy of @palette whose elements are cut and placed; NULL if there is nothing to do.
 * @before is the palette as it was while they were missing. */
PienaPalette *piena_tiled_cut_relinked_pictures (PienaPalette *palette, PienaPalette *before,
                                                 const PienaGrid *grid);

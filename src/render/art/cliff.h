/* Cliff faces shaded from a ground tile, so that a hill needs no art of its own. */
#pragma once

#include "render/raster/blit.h"

/* The map pixels in which one level of cliff lies, from its cell's top vertex at the level's foot. */
PienaRect piena_cliff_get_box (const PienaGrid *grid);

/* A new sprite with both faces of one level. @ground is the tile with its top vertex at the map's origin. */
PienaSprite *piena_cliff_shade (const PienaBlit *ground, const PienaGrid *grid);

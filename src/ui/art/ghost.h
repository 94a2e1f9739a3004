/* A stand-in for a character, to try how an element overlaps one. */
#pragma once

#include "render/scene.h"

/* Draws @element on cell (0,0) and the ghost with its feet at @feet, by the same rules as a map. The ghost
 * stands on the element's top where it has one. */
void piena_ghost_draw (PienaArt *art, const PienaGrid *grid, const PienaElement *element, PienaSpot feet,
                       cairo_surface_t *target, const PienaView *view);

/* The map pixels that the ghost covers there. */
PienaRect piena_ghost_get_box (const PienaGrid *grid, const PienaElement *element, PienaSpot feet);

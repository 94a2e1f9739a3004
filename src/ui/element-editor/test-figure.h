/* The violet figure of the element editor, which shows how an element and a character would cover each other.
 */
#pragma once

#include "render/scene.h"

/* Draws @element on cell (0,0) and the figure with its feet at @feet, by the same rules as a map. The figure
 * stands on the element's top where it has one. */
void piena_test_figure_draw (PienaArt *art, const PienaGrid *grid, const PienaElement *element,
                             PienaSpot feet, cairo_surface_t *target, const PienaView *view);

/* Returns the map pixels that the figure covers when it stands at @feet beside or on @element. */
PienaRect piena_test_figure_get_box (const PienaGrid *grid, const PienaElement *element, PienaSpot feet);

/* Gives @art the figure's picture. That may make panels change, so it must not be left to drawing. */
void piena_test_figure_prepare (PienaArt *art, const PienaGrid *grid);

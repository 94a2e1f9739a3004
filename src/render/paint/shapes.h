/* Objects without a picture: hotspots, markers, shapes and text. They are drawn over the map, with lines that
 * keep their width at every zoom. */
#pragma once

#include "render/index/scene-state.h"

/* Below, @vertex is where the object's `at` shows, in map pixels. */

PienaRect piena_figure_get_box (const PienaObject *object, const PienaGrid *grid, PienaPoint vertex);

/* Whether @point is inside it, or within @tolerance map pixels of its line. */
gboolean piena_figure_is_hit (const PienaObject *object, const PienaGrid *grid, PienaPoint vertex,
                              PienaPoint point, double tolerance);

/* The PienaObjects of @scene_layer whose figures show in @rect, in file order. Free the array. */
GPtrArray *piena_figures_find (const PienaSceneState *scene_state, const PienaSceneLayer *scene_layer,
                               PienaRect rect);

void piena_figures_draw (const PienaSceneState *scene_state, const PienaPixels *pixels,
                         const PienaView *view);

/* Draws a text object with its box's corner at the origin of @cr. */
void piena_text_draw (cairo_t *cr, const PienaObject *object, double opacity);

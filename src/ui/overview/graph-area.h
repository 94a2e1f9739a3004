/* The widget that shows a graph of maps. Dragging and the wheel pan it; Ctrl and the wheel, a pinch, plus and
 * minus zoom it; a click or the arrow keys choose a map.
 *
 *   void chosen (PienaGraphArea *area)                           another map, or none
 *   void activated (PienaGraphArea *area, PienaProjectMap *map)  by a double click or Enter */
#pragma once

#include "ui/overview/map-graph.h"

#define PIENA_TYPE_GRAPH_AREA (piena_graph_area_get_type ())
G_DECLARE_FINAL_TYPE (PienaGraphArea, piena_graph_area, PIENA, GRAPH_AREA, GtkDrawingArea)

/* Takes @graph and shows it. The same map stays chosen, and where it was on the screen. */
void piena_graph_area_set_graph (PienaGraphArea *self, PienaMapGraph *graph);

/* Chooses @map, or none for NULL, and zooms and pans so that it can be read. */
void piena_graph_area_go_to (PienaGraphArea *self, PienaProjectMap *map);

/* Returns the chosen map, unowned, or NULL. */
PienaProjectMap *piena_graph_area_get_chosen (PienaGraphArea *self);

/* Returns sentences on the chosen map, or else on the whole graph. Free it. */
char *piena_graph_area_describe (PienaGraphArea *self);

/* Shows the whole graph, also as that and the widget's size change, until the user zooms or pans. */
void piena_graph_area_fit (PienaGraphArea *self);

/* Zooms in by one step. */
void piena_graph_area_zoom_in (PienaGraphArea *self);

/* Zooms out by one step. */
void piena_graph_area_zoom_out (PienaGraphArea *self);

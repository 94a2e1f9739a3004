/* Draws the cards and arrows of the overview. */
#pragma once

#include "ui/overview/map-graph.h"

/* The point p of the graph shows at p * zoom + (left, top) in the widget. */
typedef struct
{
  double left, top, zoom;
  int chosen; /* the number of the card whose arrows stand out, or -1 */
} PienaGraphView;

/* Draws what shows of @graph in @widget, in the colours of its theme. */
void piena_map_graph_draw (const PienaMapGraph *graph, const PienaGraphView *view, GtkWidget *widget,
                           cairo_t *cr);

/* Returns a row of sample arrows with what each means. */
GtkWidget *piena_map_graph_make_legend (void);

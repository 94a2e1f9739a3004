/* Arranges the nodes of a graph on a grid of slots, one node a slot, so that linked nodes lie near each other
 * and the whole is about as many slots wide as high. The same graph always gives the same arrangement. */
#pragma once

#include <glib.h>

/* Joins two nodes, which are numbered from 0. Its direction does not matter. */
typedef struct
{
  guint from, to;
} PienaGraphLink;

/* A place on the grid, counted from its top left corner. */
typedef struct
{
  int column, row;
} PienaGraphSlot;

/* Returns the slot of each of @n_nodes nodes; free it. Groups of linked nodes come first, the largest at the
 * top, and nodes without links follow in their order. */
PienaGraphSlot *piena_graph_lay_out (guint n_nodes, const PienaGraphLink *links, guint n_links);

/* The grid that a game lays over a painting. Its places are called nodes, to tell them from Piena's cells.
 * Rows run across the screen, and count from the painting's top or bottom left corner. */
#pragma once

#include "base/grid.h"

#define PIENA_MIN_NODE_SIZE 4 /* pixels */
#define PIENA_MAX_NODE_SIZE PIENA_MAX_CELL_SIZE
#define PIENA_MAX_NODES (4 * 1000 * 1000)

/* In the order in which Cocos maps number them. */
typedef enum
{
  PIENA_NODES_DIAMONDS, /* rows are half a node apart, and the odd ones are shifted to the right */
  PIENA_NODES_RECTANGLES,
  PIENA_NODES_HEXAGONS, /* with flat tops; the odd columns are shifted away from the first row */
} PienaNodeShape;

typedef struct
{
  PienaNodeShape shape;
  double width, height; /* of a node, in pixels */
  int columns, rows;
  gboolean from_top;
  PienaRect picture; /* the map pixels that it lies over */
} PienaNodeGrid;

/* Sets the columns and rows to as many as cover the picture. */
void piena_node_grid_cover (PienaNodeGrid *self);

/* The pixel, counted from the grid's corner, at the map pixel @point. */
PienaPoint piena_node_grid_to_pixel (const PienaNodeGrid *self, PienaPoint point);

/* The map pixel at @pixel, which counts from the grid's corner. */
PienaPoint piena_node_grid_from_pixel (const PienaNodeGrid *self, PienaPoint pixel);

/* The map pixel in the middle of @node. */
PienaPoint piena_node_grid_get_centre (const PienaNodeGrid *self, PienaIndex node);

/* The node at the map pixel @point. It may lie outside the grid. */
PienaIndex piena_node_grid_find (const PienaNodeGrid *self, PienaPoint point);

/* Whether @node is one of the grid's. */
gboolean piena_node_grid_contains (const PienaNodeGrid *self, PienaIndex node);

/* Gives a staggered @grid in which every node holds the cell at its middle, and moves the picture to where it
 * then lies. Diamonds of whole pixels become its cells; other nodes get cells of half their width and height.
 * It fails if that takes more cells than a map can have. */
gboolean piena_node_grid_make_cells (PienaNodeGrid *self, PienaGrid *grid, GError **error);

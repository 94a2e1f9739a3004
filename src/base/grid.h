/* The lattice: from cells to map pixels and back, and which cells exist. */
#pragma once

#include "base/geometry.h"

#define PIENA_MAX_CELL_SIZE 2048 /* pixels a side */
#define PIENA_MAX_MAP_SIZE 16384 /* cells a side */
#define PIENA_MAX_LEVEL 255      /* elevation and z lie between this and its negative */

typedef enum
{
  PIENA_SHAPE_DIAMOND,
  PIENA_SHAPE_STAGGERED,
  PIENA_SHAPE_INFINITE,
} PienaShape;

/* Which lines of a staggered numbering are shifted by half a cell: rows (Y) or columns (X). */
typedef enum
{
  PIENA_STAGGER_NONE,
  PIENA_STAGGER_Y_ODD,
  PIENA_STAGGER_Y_EVEN,
  PIENA_STAGGER_X_ODD,
  PIENA_STAGGER_X_EVEN,
} PienaStagger;

typedef struct
{
  int cell_width, cell_height; /* pixels */
  double rise;                 /* pixels a level */
  PienaShape shape;
  PienaStagger stagger; /* NONE for a diamond, never NONE when staggered, either when infinite */
  int width, height;    /* cells along Pie and Na, or columns and rows; no bound on an infinite map */
} PienaGrid;

/* A cell's number in the files of other programs. Column 0, row 0 is cell (0,0). */
typedef struct
{
  int column, row;
} PienaIndex;

/* Returns a grid with the default rise, and with the odd rows shifted if it is staggered. */
PienaGrid piena_grid_make (int cell_width, int cell_height, PienaShape shape, int width, int height);

/* Whether two grids agree in every member. */
gboolean piena_grid_equal (const PienaGrid *a, const PienaGrid *b);

/* Returns the map pixel at which @spot shows when it is lifted by @z levels. */
static inline PienaPoint
piena_grid_project (const PienaGrid *grid, PienaSpot spot, double z)
{
  return PIENA_POINT (grid->cell_width * 0.5 * (spot.pie - spot.na),
                      grid->cell_height * 0.5 * (spot.pie + spot.na) - grid->rise * z);
}

/* Returns the spot on the plane at level @z that shows at @point. */
static inline PienaSpot
piena_grid_unproject (const PienaGrid *grid, PienaPoint point, double z)
{
  double across = point.x / grid->cell_width, down = (point.y + grid->rise * z) / grid->cell_height;

  return PIENA_SPOT (down + across, down - across);
}

/* Returns the cell that shows at @point at level 0. */
PienaCell piena_grid_cell_at (const PienaGrid *grid, PienaPoint point);

/* Whether @cell exists on the grid. */
gboolean piena_grid_contains (const PienaGrid *grid, PienaCell cell);

/* Returns the existing cells of the row at @na, which are always one run; it may be empty. */
PienaArea piena_grid_get_row (const PienaGrid *grid, int na);

/* Returns the smallest block around all existing cells. */
PienaArea piena_grid_get_area (const PienaGrid *grid);

/* Returns the box of map pixels around all existing cells at level 0. */
PienaRect piena_grid_get_bounds (const PienaGrid *grid);

/* Returns the box of map pixels around @area at level 0. */
PienaRect piena_grid_area_bounds (const PienaGrid *grid, PienaArea area);

/* Returns a block that has every cell which touches @rect at level 0. */
PienaArea piena_grid_rect_area (const PienaGrid *grid, PienaRect rect);

/* Returns the cell that has the column and row of @index. With PIENA_STAGGER_NONE, those are Pie and Na. */
PienaCell piena_stagger_cell (PienaStagger stagger, PienaIndex index);

/* Returns the column and row of @cell. With PIENA_STAGGER_NONE, those are Pie and Na. */
PienaIndex piena_stagger_index (PienaStagger stagger, PienaCell cell);

/* How the cells of a map are laid out in the rectangular grids of an export. */
#pragma once

#include "export/bake/baked-map.h"
#include "export/output/settings.h"

typedef struct
{
  PienaStagger stagger;
  PienaIndex first; /* the least column and row */
  int columns, rows;
  gboolean bottom_first; /* the rows are written from the bottom of the screen */
} PienaGridLayout;

/* Sets @self to the smallest layout that holds the map's cells as @settings ask. It fails if the grids would
 * be too large. */
gboolean piena_grid_layout_init (PienaGridLayout *self, const PienaBakedMap *baked,
                                 const PienaExportSettings *settings, const PienaIo *io, GError **error);

/* The cell at a column and a row of the grid as it is written, both counted from 0. */
PienaCell piena_grid_layout_get_cell (const PienaGridLayout *self, int column, int row);

/* Sets @index to the column and row at which @cell is written. Returns FALSE if it lies outside the grid. */
gboolean piena_grid_layout_locate (const PienaGridLayout *self, PienaCell cell, PienaIndex *index);

/* Finds the passable cell of the grid that is nearest to the middle of the picture, as a start for a map
 * without a spawn. */
PienaCell piena_grid_layout_find_open_cell (const PienaGridLayout *self, const PienaBakedMap *baked);

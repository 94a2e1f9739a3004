/* Changing which cells a map has, and where its contents lie on them. Every layer takes part, locked or not,
 * since they must stay aligned. The edits need an open transaction. */
#pragma once

#include "edit/history/edit.h"

/* Cells to add at each side, or to cut off if negative. On a staggered map they are columns and rows;
 * otherwise columns run along Pie and rows along Na, so `left` is the upper left side and `top` the upper
 * right. */
typedef struct
{
  int left, top, right, bottom;
} PienaMargins;

/* The grid after a resize, and how far the contents move. */
typedef struct
{
  PienaGrid grid;
  PienaCell shift;
} PienaExtent;

/* An infinite map's margins count from the block around its contents, and it becomes a diamond. FALSE if no
 * cell would be left, or there would be too many. */
gboolean piena_extent_from_margins (PienaMap *map, PienaMargins margins, PienaExtent *extent, GError **error);

/* The margins that leave just enough of the map for @region, which is not empty. */
PienaMargins piena_margins_around (PienaMap *map, const PienaCells *region);

/* What one layer would lose. */
typedef struct
{
  PienaLayer *layer; /* unowned; NULL for the elevation */
  guint64 cells;
  guint objects;
} PienaLoss;

/* A PienaLoss for each layer that would lose something, bottom first, and then for the elevation. Free the
 * array. */
GArray *piena_extent_list_losses (PienaMap *map, const PienaExtent *extent);

/* Resizes the map and moves its contents. What comes to lie off the grid is removed. A painted background
 * moves along, and so does every reference to a cell of the map. */
void piena_edit_set_extent (PienaHistory *history, const PienaExtent *extent);

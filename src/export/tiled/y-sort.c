#include "export/tiled/y-sort.h"

#include "export/bake/flatten.h"
#include "render/list/depth-key.h"

#include <math.h>

static int
get_row (const PienaBakedPiece *piece)
{
  return (int) lround (piece->depth / piena_cell_depth (1, 0));
}

/* The level at which a character walks in the piece's row, below its middle. */
static double
get_walking_level (const PienaBakedPiece *piece, const PienaPlanes *planes, const PienaGrid *grid)
{
  const PienaPlane *ground = planes->list->pdata[0];
  int row = get_row (piece),
      pie = (int) lround (row / 2.0 + (piece->rect.x + piece->rect.width / 2.0) / grid->cell_width);
  PienaCell cell = PIENA_CELL (pie, row - pie);
  int floor = (int) piena_cells_get (ground->floors, cell);

  return piena_walk_grid_get_level (planes->walk,
                                    floor ? PIENA_PLACE (cell, floor - 1)
                                          : piena_walk_grid_get_ground_floor (planes->walk, cell));
}

/* A character is in the row r while pie + na of its feet is between r and r + 1. What is higher than its
 * level covers it all that way, and what is lower lies under it. This solves piena_actor_depth() for the
 * feet. */
static int
get_y (const PienaBakedPiece *piece, const PienaPlanes *planes, const PienaGrid *grid)
{
  int row = get_row (piece);
  double start = piena_cell_depth (row, ceil (get_walking_level (piece, planes, grid) - PIENA_TOUCH));

  return (int) ceil ((row + CLAMP ((piece->depth - start) / PIENA_FRACTION_WEIGHT, 0, 1)) * grid->cell_height
                     / 2);
}

/* Where the ground's level differs within a row, a piece may have got a later y than one that covers it. It
 * gives way, since the other may be what a character stands on. */
static void
keep_order_in_row (PienaSortedPiece *row, guint count)
{
  for (guint i = count; i-- > 0;)
    {
      PienaRect rect = piena_baked_piece_get_bounds (row[i].piece);

      for (guint later = i + 1; later < count; later++)
        if (row[later].y < row[i].y
            && piena_rect_overlaps (rect, piena_baked_piece_get_bounds (row[later].piece)))
          row[i].y = row[later].y;
    }
}

static int
compare_heights (gconstpointer a, gconstpointer b)
{
  return ((const PienaSortedPiece *) a)->y - ((const PienaSortedPiece *) b)->y;
}

GArray *
piena_y_sort_pieces (const PienaBakedPiece *pieces, guint count, const PienaPlanes *planes)
{
  const PienaGrid *grid = piena_map_get_grid (piena_walk_grid_get_map (planes->walk));
  GArray *sorted = g_array_sized_new (FALSE, FALSE, sizeof (PienaSortedPiece), count);

  for (guint i = 0, first = 0; i < count; i++)
    {
      g_array_append_vals (sorted, &(PienaSortedPiece){ &pieces[i], get_y (&pieces[i], planes, grid) }, 1);
      if (i + 1 < count && get_row (&pieces[i + 1]) == get_row (&pieces[i]))
        continue;
      keep_order_in_row (&g_array_index (sorted, PienaSortedPiece, first), i + 1 - first);
      first = i + 1;
    }
  g_array_sort (sorted, compare_heights);
  return sorted;
}

/* Sets of cells: what a tool covers, and the selection. A region is a PienaCells whose members are not 0.
 * The work is done a chunk at a time, and all full chunks are one, so a whole map costs little. */
#pragma once

#include "model/cells.h"

/* A bit for each cell of a chunk: a row for each Na, and in it bit 0 for the first Pie. */
typedef struct
{
  guint32 rows[PIENA_CHUNK_SIZE];
} PienaMask;

/* Which cells of the chunk that holds @cell are in @region. */
PienaMask piena_region_get_mask (const PienaCells *region, PienaCell cell);

/* Says which cells of the chunk that holds @cell are in @region. */
void piena_region_set_mask (PienaCells *region, PienaCell cell, const PienaMask *mask);

/* The cells of the chunk that holds @cell which lie in @area. */
PienaMask piena_mask_of_area (PienaCell cell, PienaArea area);

/* The cells of the chunk that holds @cell which exist on @grid. */
PienaMask piena_mask_of_grid (PienaCell cell, const PienaGrid *grid);

/* Whether the mask has the cell at @offset, a piena_chunk_offset(). */
static inline gboolean
piena_mask_has (const PienaMask *mask, int offset)
{
  return (mask->rows[offset >> PIENA_CHUNK_SHIFT] >> (offset & (PIENA_CHUNK_SIZE - 1)) & 1) != 0;
}

/* Whether the mask has no cell. */
gboolean piena_mask_is_empty (const PienaMask *mask);

/* Whether the mask has every cell of its chunk. */
gboolean piena_mask_is_full (const PienaMask *mask);

/* Drops from @mask the cells that @other lacks. */
void piena_mask_intersect (PienaMask *mask, const PienaMask *other);

/* Adds a block of cells to @region. */
void piena_region_add_area (PienaCells *region, PienaArea area);

/* The ellipse that fits @area. */
void piena_region_add_ellipse (PienaCells *region, PienaArea area);

/* The cells on the closed line through @corners, and those within it. */
void piena_region_add_polygon (PienaCells *region, const PienaCell *corners, guint n_corners);

/* A round brush, @size cells across, drawn along a line. */
void piena_region_add_line (PienaCells *region, PienaCell from, PienaCell to, int size);

/* The PienaCells of a straight line, in order, with both ends. If @joined, each shares an edge with the next.
 * Free the array. */
GArray *piena_line_trace (PienaCell from, PienaCell to, gboolean joined);

typedef enum
{
  PIENA_REGION_ADD,
  PIENA_REGION_SUBTRACT,
  PIENA_REGION_INTERSECT,
} PienaRegionOperation;

/* Adds @other to @region, subtracts it, or keeps what both have. */
void piena_region_combine (PienaCells *region, PienaRegionOperation operation, const PienaCells *other);

/* Drops the cells that are not on @grid. */
void piena_region_clip (PienaCells *region, const PienaGrid *grid);

/* The members, as an array of PienaCell in a repeatable order. Free it. */
GArray *piena_region_list (const PienaCells *region);

/* A copy of any cells, with their values, moved by @by. */
PienaCells *piena_cells_copy_shifted (const PienaCells *cells, PienaCell by);

/* The first cell of the chunk at @position in the result of piena_cells_list_chunks(). */
static inline PienaCell
piena_chunks_nth (const GArray *chunks, guint position)
{
  return PIENA_CELL (g_array_index (chunks, PienaArea, position).pie,
                     g_array_index (chunks, PienaArea, position).na);
}

/* @cell moved by @by. */
static inline PienaCell
piena_cell_add (PienaCell cell, PienaCell by)
{
  return PIENA_CELL (cell.pie + by.pie, cell.na + by.na);
}

/* The way from @from to @cell. */
static inline PienaCell
piena_cell_subtract (PienaCell cell, PienaCell from)
{
  return PIENA_CELL (cell.pie - from.pie, cell.na - from.na);
}

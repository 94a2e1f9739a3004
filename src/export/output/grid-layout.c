#include "export/output/grid-layout.h"

#include <glib/gi18n-lib.h>

#define MAX_GRID_CELLS (4096 * 4096 * 2)

static PienaStagger
choose_stagger (const PienaBakedMap *baked, const PienaExportSettings *settings)
{
  PienaStagger own = piena_map_get_grid (baked->map)->stagger;

  if (settings->grid_rows == PIENA_ROWS_DIAMOND)
    return PIENA_STAGGER_NONE;
  return settings->grid_rows == PIENA_ROWS_STAGGERED && !own ? PIENA_STAGGER_Y_ODD : own;
}

/* Widens @span, a block of columns and rows, to hold @cell. */
static void
take_in (const PienaGridLayout *self, PienaArea *span, PienaCell cell)
{
  PienaIndex index = piena_stagger_index (self->stagger, cell);

  *span = piena_area_union (*span, PIENA_AREA (index.column, index.row, 1, 1));
}

gboolean
piena_grid_layout_init (PienaGridLayout *self, const PienaBakedMap *baked,
                        const PienaExportSettings *settings, const PienaIo *io, GError **error)
{
  const PienaGrid *grid = piena_map_get_grid (baked->map);
  PienaArea area = piena_map_get_area (baked->map), span = { 0 };

  self->stagger = choose_stagger (baked, settings);
  /* Only staggered rows are rows of the screen, which can be counted from the bottom. */
  self->bottom_first = self->stagger && settings->vertical == PIENA_VERTICAL_UP;
  for (int na = area.na; na < area.na + area.n_na; na++)
    {
      PienaArea row = piena_area_intersect (area, piena_grid_get_row (grid, na));

      /* Columns and rows never fall along Pie, so a row's ends are its extremes. */
      if (piena_area_is_empty (row))
        continue;
      take_in (self, &span, PIENA_CELL (row.pie, na));
      take_in (self, &span, PIENA_CELL (row.pie + row.n_pie - 1, na));
    }
  /* On an infinite map, one may walk wherever the background shows. */
  if (grid->shape == PIENA_SHAPE_INFINITE && piena_baked_map_has_background (baked))
    for (int corner = 0; corner < 4; corner++)
      take_in (
          self, &span,
          piena_grid_cell_at (grid, PIENA_POINT (baked->picture.x + (corner & 1) * baked->picture.width,
                                                 baked->picture.y + (corner >> 1) * baked->picture.height)));

  self->first = (PienaIndex){ span.pie, span.na };
  self->columns = span.n_pie;
  self->rows = span.n_na;
  if ((gint64) self->columns * self->rows > MAX_GRID_CELLS)
    return piena_io_fail (io, error, PIENA_FORMAT_ERROR_LIMIT, 0,
                          _ ("The grids would have %d × %d cells, and an export holds at most %d."),
                          self->columns, self->rows, MAX_GRID_CELLS);
  return TRUE;
}

/* From a row's place among those written to its place from the top, and back. */
static int
turn_row (const PienaGridLayout *self, int row)
{
  return self->bottom_first ? self->rows - 1 - row : row;
}

PienaCell
piena_grid_layout_get_cell (const PienaGridLayout *self, int column, int row)
{
  return piena_stagger_cell (
      self->stagger, (PienaIndex){ self->first.column + column, self->first.row + turn_row (self, row) });
}

gboolean
piena_grid_layout_locate (const PienaGridLayout *self, PienaCell cell, PienaIndex *index)
{
  *index = piena_stagger_index (self->stagger, cell);
  index->column -= self->first.column;
  index->row = turn_row (self, index->row - self->first.row);
  return index->column >= 0 && index->column < self->columns && index->row >= 0 && index->row < self->rows;
}

PienaCell
piena_grid_layout_find_open_cell (const PienaGridLayout *self, const PienaBakedMap *baked)
{
  PienaRect picture = baked->picture;
  PienaCell middle =
      piena_grid_cell_at (piena_map_get_grid (baked->map),
                          PIENA_POINT (picture.x + picture.width / 2.0, picture.y + picture.height / 2.0));
  PienaCell best = middle;
  int least = G_MAXINT;

  PIENA_FOR_CELLS (index, PIENA_AREA (self->first.column, self->first.row, self->columns, self->rows))
    {
      PienaCell cell = piena_stagger_cell (self->stagger, (PienaIndex){ index.pie, index.na });
      int distance = ABS (cell.pie - middle.pie) + ABS (cell.na - middle.na);

      if (distance < least
          && piena_walk_grid_is_passable (piena_object_index_get_walk (baked->object_index), cell))
        {
          best = cell;
          least = distance;
        }
    }
  return best;
}

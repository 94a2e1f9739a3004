#include "base/grid.h"

static gboolean
staggers_rows (PienaStagger stagger)
{
  return stagger == PIENA_STAGGER_Y_ODD || stagger == PIENA_STAGGER_Y_EVEN;
}

/* How many half cells @line is shifted against line 0: 0 for even lines, 1 or -1 for odd ones. */
static int
shift (PienaStagger stagger, int line)
{
  return (line & 1) * (stagger == PIENA_STAGGER_Y_EVEN || stagger == PIENA_STAGGER_X_EVEN ? -1 : 1);
}

PienaCell
piena_stagger_cell (PienaStagger stagger, PienaIndex index)
{
  if (stagger == PIENA_STAGGER_NONE)
    return PIENA_CELL (index.column, index.row);

  gboolean rows = staggers_rows (stagger);
  int across = rows ? 2 * index.column + shift (stagger, index.row) : index.column;
  int down = rows ? index.row : 2 * index.row + shift (stagger, index.column);
  return PIENA_CELL ((down + across) / 2, (down - across) / 2);
}

PienaIndex
piena_stagger_index (PienaStagger stagger, PienaCell cell)
{
  int across = cell.pie - cell.na, down = cell.pie + cell.na;

  if (stagger == PIENA_STAGGER_NONE)
    return (PienaIndex){ cell.pie, cell.na };
  if (staggers_rows (stagger))
    return (PienaIndex){ (across - shift (stagger, down)) / 2, down };
  return (PienaIndex){ across, (down - shift (stagger, across)) / 2 };
}

PienaGrid
piena_grid_make (int cell_width, int cell_height, PienaShape shape, int width, int height)
{
  return (PienaGrid){
    .cell_width = cell_width,
    .cell_height = cell_height,
    .rise = cell_height / 2.0,
    .shape = shape,
    .stagger = shape == PIENA_SHAPE_STAGGERED ? PIENA_STAGGER_Y_ODD : PIENA_STAGGER_NONE,
    .width = width,
    .height = height,
  };
}

gboolean
piena_grid_equal (const PienaGrid *a, const PienaGrid *b)
{
  return a->cell_width == b->cell_width && a->cell_height == b->cell_height && a->rise == b->rise
         && a->shape == b->shape && a->stagger == b->stagger && a->width == b->width
         && a->height == b->height;
}

PienaCell
piena_grid_cell_at (const PienaGrid *grid, PienaPoint point)
{
  /* One division of exact products keeps points on a cell's edge on the right side of it. */
  double across = point.x * grid->cell_height, down = point.y * grid->cell_width;
  double size = (double) grid->cell_width * grid->cell_height;

  return piena_spot_cell (PIENA_SPOT ((down + across) / size, (down - across) / size));
}

gboolean
piena_grid_contains (const PienaGrid *grid, PienaCell cell)
{
  if (grid->shape == PIENA_SHAPE_INFINITE)
    return ABS (cell.pie) < PIENA_MAX_COORDINATE && ABS (cell.na) < PIENA_MAX_COORDINATE;

  PienaIndex index = piena_stagger_index (grid->stagger, cell);
  return index.column >= 0 && index.column < grid->width && index.row >= 0 && index.row < grid->height;
}

/* The ranges of pie - na (x) and pie + na (y) that a staggered map's cells have. */
static PienaRect
staggered_ranges (const PienaGrid *grid)
{
  gboolean rows = staggers_rows (grid->stagger);
  /* A map of one line has no shifted line. */
  int shifted = (rows ? grid->height : grid->width) > 1 ? shift (grid->stagger, 1) : 0;
  int first = MIN (shifted, 0), length = 2 * (rows ? grid->width : grid->height) - 1 + ABS (shifted);

  return rows ? PIENA_RECT (first, 0, length, grid->height) : PIENA_RECT (0, first, grid->width, length);
}

PienaArea
piena_grid_get_row (const PienaGrid *grid, int na)
{
  if (grid->shape != PIENA_SHAPE_STAGGERED)
    {
      PienaArea all = piena_grid_get_area (grid);
      return piena_area_intersect (all, PIENA_AREA (all.pie, na, all.n_pie, 1));
    }

  PienaRect range = staggered_ranges (grid);
  return piena_area_intersect (PIENA_AREA (range.x + na, na, range.width, 1),
                               PIENA_AREA (range.y - na, na, range.height, 1));
}

PienaArea
piena_grid_get_area (const PienaGrid *grid)
{
  if (grid->shape == PIENA_SHAPE_INFINITE)
    return piena_area_grow (PIENA_AREA (0, 0, 1, 1), PIENA_MAX_COORDINATE - 1);
  if (grid->shape == PIENA_SHAPE_DIAMOND)
    return PIENA_AREA (0, 0, grid->width, grid->height);

  PienaRect range = staggered_ranges (grid);
  int right = range.x + range.width - 1, bottom = range.y + range.height - 1;
  return piena_area_between (PIENA_CELL ((range.y + range.x + 1) >> 1, (range.y - right + 1) >> 1),
                             PIENA_CELL ((bottom + right) >> 1, (bottom - range.x) >> 1));
}

PienaRect
piena_grid_get_bounds (const PienaGrid *grid)
{
  if (grid->shape != PIENA_SHAPE_STAGGERED)
    return piena_grid_area_bounds (grid, piena_grid_get_area (grid));

  PienaRect range = staggered_ranges (grid);
  double hw = grid->cell_width / 2.0, hh = grid->cell_height / 2.0;
  return piena_rect_between (PIENA_POINT (hw * (range.x - 1), hh * range.y),
                             PIENA_POINT (hw * (range.x + range.width), hh * (range.y + range.height + 1)));
}

PienaRect
piena_grid_area_bounds (const PienaGrid *grid, PienaArea area)
{
  if (piena_area_is_empty (area))
    return PIENA_RECT (0, 0, 0, 0);

  PienaPoint top = piena_grid_project (grid, PIENA_SPOT (area.pie, area.na), 0);
  double hw = grid->cell_width / 2.0, hh = grid->cell_height / 2.0;
  return piena_rect_between (PIENA_POINT (top.x - hw * area.n_na, top.y),
                             PIENA_POINT (top.x + hw * area.n_pie, top.y + hh * (area.n_pie + area.n_na)));
}

PienaArea
piena_grid_rect_area (const PienaGrid *grid, PienaRect rect)
{
  double left = rect.x, top = rect.y, right = left + rect.width, bottom = top + rect.height;

  return piena_area_between (PIENA_CELL (piena_grid_cell_at (grid, PIENA_POINT (left, top)).pie,
                                         piena_grid_cell_at (grid, PIENA_POINT (right, top)).na),
                             PIENA_CELL (piena_grid_cell_at (grid, PIENA_POINT (right, bottom)).pie,
                                         piena_grid_cell_at (grid, PIENA_POINT (left, bottom)).na));
}

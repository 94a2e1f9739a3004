#include "edit/cells/region.h"

#include <math.h>
#include <string.h>

/* The cells of a shape in the row at @na. */
typedef PienaArea (*RowFunc) (gconstpointer shape, int na);

static PienaChunk *
chunk_of_mask (const PienaMask *mask)
{
  guint32 values[PIENA_CHUNK_CELLS];

  for (int at = 0; at < PIENA_CHUNK_CELLS; at++)
    values[at] = piena_mask_has (mask, at);
  return piena_chunk_new (values);
}

gboolean
piena_mask_is_empty (const PienaMask *mask)
{
  guint32 any = 0;

  for (int i = 0; i < PIENA_CHUNK_SIZE; i++)
    any |= mask->rows[i];
  return any == 0;
}

gboolean
piena_mask_is_full (const PienaMask *mask)
{
  guint32 all = G_MAXUINT32;

  for (int i = 0; i < PIENA_CHUNK_SIZE; i++)
    all &= mask->rows[i];
  return all == G_MAXUINT32;
}

void
piena_mask_intersect (PienaMask *mask, const PienaMask *other)
{
  for (int i = 0; i < PIENA_CHUNK_SIZE; i++)
    mask->rows[i] &= other->rows[i];
}

PienaMask
piena_region_get_mask (const PienaCells *region, PienaCell cell)
{
  const PienaChunk *chunk = piena_cells_get_chunk (region, cell);
  PienaMask mask = { 0 };

  if (chunk && chunk->count == PIENA_CHUNK_CELLS)
    memset (&mask, 0xff, sizeof mask);
  else if (chunk)
    for (int at = 0; at < PIENA_CHUNK_CELLS; at++)
      mask.rows[at >> PIENA_CHUNK_SHIFT] |= (guint32) (chunk->values[at] != 0)
                                            << (at & (PIENA_CHUNK_SIZE - 1));
  return mask;
}

void
piena_region_set_mask (PienaCells *region, PienaCell cell, const PienaMask *mask)
{
  static PienaChunk *full;
  g_autoptr (PienaChunk) chunk = NULL;

  if (piena_mask_is_full (mask))
    {
      if (g_once_init_enter (&full))
        g_once_init_leave (&full, chunk_of_mask (mask));
      chunk = piena_chunk_ref (full);
    }
  else if (!piena_mask_is_empty (mask))
    chunk = chunk_of_mask (mask);
  piena_cells_swap_chunk (region, cell, &chunk);
}

static PienaMask
mask_of_rows (PienaCell cell, RowFunc get_row, gconstpointer shape)
{
  PienaArea chunk = piena_chunk_area (cell);
  PienaMask mask = { 0 };

  for (int i = 0; i < PIENA_CHUNK_SIZE; i++)
    {
      PienaArea run = get_row (shape, chunk.na + i);
      int first = MAX (run.pie - chunk.pie, 0), end = MIN (run.pie + run.n_pie - chunk.pie, PIENA_CHUNK_SIZE);

      if (first < end)
        mask.rows[i] = G_MAXUINT32 >> (PIENA_CHUNK_SIZE - end + first) << first;
    }
  return mask;
}

static PienaArea
area_row (gconstpointer shape, int na)
{
  const PienaArea *area = shape;

  return PIENA_AREA (area->pie, na, na >= area->na && na < area->na + area->n_na ? area->n_pie : 0, 1);
}

static PienaArea
grid_row (gconstpointer shape, int na)
{
  return piena_grid_get_row (shape, na);
}

static PienaArea
ellipse_row (gconstpointer shape, int na)
{
  const PienaArea *area = shape;
  double down = (2.0 * (na - area->na) + 1) / area->n_na - 1;

  if (fabs (down) >= 1)
    return PIENA_AREA (0, na, 0, 0);

  int inset = MIN ((int) lround (area->n_pie / 2.0 * (1 - sqrt (1 - down * down))), (area->n_pie - 1) / 2);
  return PIENA_AREA (area->pie + inset, na, area->n_pie - 2 * inset, 1);
}

PienaMask
piena_mask_of_area (PienaCell cell, PienaArea area)
{
  return mask_of_rows (cell, area_row, &area);
}

PienaMask
piena_mask_of_grid (PienaCell cell, const PienaGrid *grid)
{
  if (grid->shape != PIENA_SHAPE_STAGGERED)
    return piena_mask_of_area (cell, piena_grid_get_area (grid));
  return mask_of_rows (cell, grid_row, grid);
}

static void
combine_mask (PienaCells *region, PienaCell cell, PienaRegionOperation operation, const PienaMask *other)
{
  PienaMask old = piena_region_get_mask (region, cell), mask = old;

  for (int i = 0; i < PIENA_CHUNK_SIZE; i++)
    if (operation == PIENA_REGION_ADD)
      mask.rows[i] |= other->rows[i];
    else
      mask.rows[i] &= operation == PIENA_REGION_SUBTRACT ? ~other->rows[i] : other->rows[i];
  if (memcmp (&mask, &old, sizeof mask) != 0)
    piena_region_set_mask (region, cell, &mask);
}

static void
add_rows (PienaCells *region, PienaArea area, RowFunc get_row)
{
  for (int na = area.na & -PIENA_CHUNK_SIZE; na < area.na + area.n_na; na += PIENA_CHUNK_SIZE)
    for (int pie = area.pie & -PIENA_CHUNK_SIZE; pie < area.pie + area.n_pie; pie += PIENA_CHUNK_SIZE)
      {
        PienaMask mask = mask_of_rows (PIENA_CELL (pie, na), get_row, &area);
        combine_mask (region, PIENA_CELL (pie, na), PIENA_REGION_ADD, &mask);
      }
}

void
piena_region_add_area (PienaCells *region, PienaArea area)
{
  add_rows (region, area, area_row);
}

void
piena_region_add_ellipse (PienaCells *region, PienaArea area)
{
  add_rows (region, area, ellipse_row);
}

GArray *
piena_line_trace (PienaCell from, PienaCell to, gboolean joined)
{
  GArray *cells = g_array_new (FALSE, FALSE, sizeof (PienaCell));
  PienaCell span = piena_cell_subtract (to, from), last = from;
  int steps = MAX (ABS (span.pie), ABS (span.na));

  g_array_append_val (cells, from);
  for (int i = 1; i <= steps; i++)
    {
      PienaCell cell = { from.pie + (int) lround ((double) span.pie * i / steps),
                         from.na + (int) lround ((double) span.na * i / steps) };

      if (joined && cell.pie != last.pie && cell.na != last.na)
        g_array_append_vals (cells, &PIENA_CELL (cell.pie, last.na), 1);
      g_array_append_val (cells, cell);
      last = cell;
    }
  return cells;
}

static void
add_run (PienaCells *region, PienaArea run)
{
  guint32 ones[PIENA_CHUNK_SIZE];

  for (int i = 0; i < PIENA_CHUNK_SIZE; i++)
    ones[i] = 1;
  for (int done = 0; done < run.n_pie; done += PIENA_CHUNK_SIZE)
    piena_cells_write (
        region, PIENA_AREA (run.pie + done, run.na, MIN (run.n_pie - done, PIENA_CHUNK_SIZE), 1), ones);
}

void
piena_region_add_line (PienaCells *region, PienaCell from, PienaCell to, int size)
{
  g_autoptr (GArray) cells = piena_line_trace (from, to, FALSE);

  for (guint i = 0; i < cells->len; i++)
    {
      PienaCell cell = g_array_index (cells, PienaCell, i);
      PienaArea dab = { cell.pie - (size - 1) / 2, cell.na - (size - 1) / 2, size, size };

      for (int na = dab.na; na < dab.na + size; na++)
        add_run (region, ellipse_row (&dab, na));
    }
}

static int
compare_ints (gconstpointer first, gconstpointer second)
{
  return *(const int *) first - *(const int *) second;
}

void
piena_region_add_polygon (PienaCells *region, const PienaCell *corners, guint n_corners)
{
  g_autoptr (GArray) crossings = g_array_new (FALSE, FALSE, sizeof (int));
  PienaArea box = { 0 };

  for (guint i = 0; i < n_corners; i++)
    {
      box = piena_area_union (box, piena_area_between (corners[i], corners[i]));
      piena_region_add_line (region, corners[i], corners[(i + 1) % n_corners], 1);
    }
  for (int na = box.na; na < box.na + box.n_na; na++)
    {
      g_array_set_size (crossings, 0);
      for (guint i = 0; i < n_corners; i++)
        {
          PienaCell a = corners[i], b = corners[(i + 1) % n_corners];

          if ((a.na > na) != (b.na > na))
            g_array_append_vals (
                crossings,
                &(int){ a.pie + (int) ceil ((double) (b.pie - a.pie) * (na - a.na) / (b.na - a.na)) }, 1);
        }
      g_array_sort (crossings, compare_ints);
      for (guint i = 0; i + 1 < crossings->len; i += 2)
        {
          const int *ends = &g_array_index (crossings, int, i);
          add_run (region, PIENA_AREA (ends[0], na, ends[1] - ends[0], 1));
        }
    }
}

void
piena_region_combine (PienaCells *region, PienaRegionOperation operation, const PienaCells *other)
{
  g_autoptr (GArray) chunks = piena_cells_list_chunks (operation == PIENA_REGION_ADD ? other : region);

  for (guint i = 0; i < chunks->len; i++)
    {
      PienaMask mask = piena_region_get_mask (other, piena_chunks_nth (chunks, i));
      combine_mask (region, piena_chunks_nth (chunks, i), operation, &mask);
    }
}

void
piena_region_clip (PienaCells *region, const PienaGrid *grid)
{
  g_autoptr (GArray) chunks = piena_cells_list_chunks (region);

  for (guint i = 0; i < chunks->len; i++)
    {
      PienaMask mask = piena_mask_of_grid (piena_chunks_nth (chunks, i), grid);
      combine_mask (region, piena_chunks_nth (chunks, i), PIENA_REGION_INTERSECT, &mask);
    }
}

static void
append_cell (PienaCell cell, guint32 value, gpointer cells)
{
  g_array_append_val (cells, cell);
}

GArray *
piena_region_list (const PienaCells *region)
{
  GArray *cells = g_array_new (FALSE, FALSE, sizeof (PienaCell));

  piena_cells_foreach (region, append_cell, cells);
  return cells;
}

PienaCells *
piena_cells_copy_shifted (const PienaCells *cells, PienaCell by)
{
  g_autoptr (GArray) chunks = piena_cells_list_chunks (cells);
  PienaCells *copy = piena_cells_new ();

  for (guint i = 0; i < chunks->len; i++)
    {
      PienaCell first = piena_chunks_nth (chunks, i), to = piena_cell_add (first, by);

      piena_cells_write (copy, PIENA_AREA (to.pie, to.na, PIENA_CHUNK_SIZE, PIENA_CHUNK_SIZE),
                         piena_cells_get_chunk (cells, first)->values);
    }
  return copy;
}

#include "render/index/heights.h"

#include <math.h>

/* Keeps a picked spot off the far edges of its cell, which belong to the neighbours. */
#define ALMOST_ONE 0.999

PienaHeights *
piena_heights_new (PienaMap *map)
{
  PienaHeights *self = g_new (PienaHeights, 1);
  g_autoptr (GArray) chunks = piena_cells_list_chunks (piena_map_get_elevation (map));

  *self = (PienaHeights){ map, g_hash_table_new_full (NULL, NULL, NULL, g_free), { 0, 0 }, G_MAXINT, 0 };
  for (guint i = 0; i < chunks->len; i++)
    {
      PienaArea area = g_array_index (chunks, PienaArea, i);
      piena_heights_update (self, PIENA_CELL (area.pie, area.na));
    }
  return self;
}

void
piena_heights_free (PienaHeights *self)
{
  g_hash_table_unref (self->chunks);
  g_free (self);
}

void
piena_heights_update (PienaHeights *self, PienaCell cell)
{
  const PienaChunk *chunk = piena_cells_get_chunk (piena_map_get_elevation (self->map), cell);
  PienaLevels levels = { G_MAXINT, G_MININT };

  self->n_updates++;
  if (!chunk)
    {
      g_hash_table_remove (self->chunks, piena_chunk_key (cell));
      return;
    }
  for (int i = 0; i < PIENA_CHUNK_CELLS; i++)
    levels =
        piena_levels_union (levels, (PienaLevels){ (gint32) chunk->values[i], (gint32) chunk->values[i] });
  g_hash_table_insert (self->chunks, piena_chunk_key (cell), g_memdup2 (&levels, sizeof levels));
  self->all = piena_levels_union (self->all, levels);
}

static PienaLevels
cut_off (const PienaHeights *self, PienaLevels levels)
{
  return (PienaLevels){ MIN (levels.low, self->ceiling), MIN (levels.high, self->ceiling) };
}

PienaLevels
piena_heights_get_levels (const PienaHeights *self, PienaArea area)
{
  PienaArea chunks =
      piena_area_between (PIENA_CELL (area.pie >> PIENA_CHUNK_SHIFT, area.na >> PIENA_CHUNK_SHIFT),
                          PIENA_CELL ((area.pie + area.n_pie - 1) >> PIENA_CHUNK_SHIFT,
                                      (area.na + area.n_na - 1) >> PIENA_CHUNK_SHIFT));
  PienaLevels levels = { G_MAXINT, G_MININT };

  if (piena_levels_are_zero (self->all) || (gint64) chunks.n_pie * chunks.n_na > PIENA_CHUNK_CELLS)
    return cut_off (self, self->all);
  PIENA_FOR_CELLS (chunk, chunks)
    {
      const PienaLevels *own = g_hash_table_lookup (
          self->chunks,
          piena_chunk_key (PIENA_CELL (chunk.pie * PIENA_CHUNK_SIZE, chunk.na * PIENA_CHUNK_SIZE)));
      levels = piena_levels_union (levels, own ? *own : (PienaLevels){ 0, 0 });
    }
  return cut_off (self, levels);
}

PienaLevels
piena_heights_get_levels_in_rect (const PienaHeights *self, PienaRect rect)
{
  const PienaGrid *grid = piena_map_get_grid (self->map);
  PienaLevels all = cut_off (self, self->all);

  if (all.low == all.high)
    return all;
  rect.y += (int) floor (all.low * grid->rise);
  rect.height += (int) ceil ((all.high - all.low) * grid->rise) + 1;
  return piena_heights_get_levels (self, piena_area_grow (piena_grid_rect_area (grid, rect), 1));
}

PienaSpot
piena_heights_pick (const PienaHeights *self, PienaPoint point)
{
  const PienaGrid *grid = piena_map_get_grid (self->map);
  PienaCellCursor cursor = piena_heights_make_cursor (self);
  PienaLevels levels = cut_off (self, self->all);

  /* The view ray comes down level by level; between two it may run into the side of a column. */
  for (int level = levels.high; level > levels.low; level--)
    {
      PienaSpot spot = piena_grid_unproject (grid, point, level);
      PienaSpot below = piena_grid_unproject (grid, point, level - 1);
      PienaCell cell = piena_spot_cell (spot), last = piena_spot_cell (below);

      if (piena_heights_get_level (self, &cursor, cell) >= level)
        return spot;
      while (cell.pie > last.pie || cell.na > last.na)
        {
          gboolean along_pie =
              cell.na <= last.na || (cell.pie > last.pie && spot.pie - cell.pie < spot.na - cell.na);
          double run = along_pie ? spot.pie - cell.pie : spot.na - cell.na;

          cell = PIENA_CELL (cell.pie - along_pie, cell.na - !along_pie);
          if (piena_heights_get_level (self, &cursor, cell) >= level)
            return PIENA_SPOT (CLAMP (spot.pie - run, cell.pie, cell.pie + ALMOST_ONE),
                               CLAMP (spot.na - run, cell.na, cell.na + ALMOST_ONE));
        }
    }
  return piena_grid_unproject (grid, point, levels.low);
}

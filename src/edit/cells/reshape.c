#include "edit/cells/reshape.h"

#define SIDE (PIENA_CHUNK_SIZE + 2) /* of a chunk with a border of one cell */

/* A cell's neighbours, in order around it. */
static const PienaCell ring[] = { { -1, -1 }, { 0, -1 }, { 1, -1 }, { 1, 0 },
                                  { 1, 1 },   { 0, 1 },  { -1, 1 }, { -1, 0 } };

/* @value points to that of @cell, in rows of SIDE values. */
static gboolean
decide (const guint32 *value, PienaCell cell, const PienaGrid *grid, PienaReshape change)
{
  gboolean is_out[G_N_ELEMENTS (ring)];
  int n_in = 0, n_out = 0, n_arms = 0; /* an arm is a run of neighbours that are inside, or off the map */

  for (guint i = 0; i < G_N_ELEMENTS (ring); i++)
    {
      gboolean is_in = value[ring[i].na * SIDE + ring[i].pie] != 0;

      is_out[i] = !is_in && piena_grid_contains (grid, piena_cell_add (cell, ring[i]));
      n_in += is_in;
      n_out += is_out[i];
    }
  for (guint i = 0; i < G_N_ELEMENTS (ring); i++)
    n_arms += is_out[i] && !is_out[(i + 1) % G_N_ELEMENTS (ring)];
  if (change == PIENA_RESHAPE_GROW)
    return *value || n_in > 0;
  if (change == PIENA_RESHAPE_SHRINK)
    return *value && n_out == 0;
  return *value ? n_in >= n_out || n_arms > 1 : n_in > n_out + 1;
}

static PienaMask
reshape_chunk (const PienaCells *region, PienaCell first, const PienaGrid *grid, PienaReshape change)
{
  guint32 values[SIDE * SIDE];
  PienaMask mask = piena_mask_of_grid (first, grid);
  int n_in = 0;

  piena_cells_read (region, piena_area_grow (piena_chunk_area (first), 1), values);
  for (int i = 0; i < SIDE * SIDE; i++)
    n_in += values[i] != 0;
  if (n_in == 0 || n_in == SIDE * SIDE)
    return n_in ? mask : (PienaMask){ 0 };

  for (int na = 0; na < PIENA_CHUNK_SIZE; na++)
    for (int pie = 0; pie < PIENA_CHUNK_SIZE; pie++)
      if (!decide (&values[(na + 1) * SIDE + pie + 1], piena_cell_add (first, PIENA_CELL (pie, na)), grid,
                   change))
        mask.rows[na] &= ~(1u << pie);
  return mask;
}

PienaCells *
piena_region_reshape (const PienaCells *region, const PienaGrid *grid, PienaReshape change)
{
  g_autoptr (GArray) chunks = piena_cells_list_chunks (region);
  g_autoptr (GHashTable) done = g_hash_table_new (NULL, NULL);
  PienaCells *result = piena_cells_new ();

  for (guint i = 0; i < chunks->len; i++)
    for (int na = -PIENA_CHUNK_SIZE; na <= PIENA_CHUNK_SIZE; na += PIENA_CHUNK_SIZE)
      for (int pie = -PIENA_CHUNK_SIZE; pie <= PIENA_CHUNK_SIZE; pie += PIENA_CHUNK_SIZE)
        {
          PienaCell first = piena_cell_add (piena_chunks_nth (chunks, i), PIENA_CELL (pie, na));

          if (!g_hash_table_add (done, piena_chunk_key (first)))
            continue;

          PienaMask mask = reshape_chunk (region, first, grid, change);
          piena_region_set_mask (result, first, &mask);
        }
  return result;
}

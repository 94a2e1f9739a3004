#include "model/cells.h"

#include <string.h>

struct _PienaCells
{
  GHashTable *chunks; /* piena_chunk_key() to PienaChunk, none of them empty */
};

static const PienaChunk empty_chunk;

static guint
count_values (const guint32 *values, int n)
{
  guint count = 0;

  for (int i = 0; i < n; i++)
    count += values[i] != 0;
  return count;
}

static PienaChunk *
chunk_copy (const guint32 *values, guint count)
{
  PienaChunk *chunk = g_new (PienaChunk, 1);

  g_atomic_ref_count_init (&chunk->refs);
  chunk->count = count;
  memcpy (chunk->values, values, sizeof chunk->values);
  return chunk;
}

PienaChunk *
piena_chunk_new (const guint32 *values)
{
  guint count = count_values (values, PIENA_CHUNK_CELLS);

  return count ? chunk_copy (values, count) : NULL;
}

PienaChunk *
piena_chunk_ref (PienaChunk *chunk)
{
  if (chunk)
    g_atomic_ref_count_inc (&chunk->refs);
  return chunk;
}

void
piena_chunk_unref (PienaChunk *chunk)
{
  if (chunk && g_atomic_ref_count_dec (&chunk->refs))
    g_free (chunk);
}

PienaArea
piena_chunk_difference (const PienaChunk *a, const PienaChunk *b)
{
  PienaArea area = { 0 };

  for (int na = 0; a != b && na < PIENA_CHUNK_SIZE; na++)
    {
      const guint32 *row_a = (a ?: &empty_chunk)->values + na * PIENA_CHUNK_SIZE;
      const guint32 *row_b = (b ?: &empty_chunk)->values + na * PIENA_CHUNK_SIZE;
      int first = 0, last = PIENA_CHUNK_SIZE - 1;

      if (memcmp (row_a, row_b, PIENA_CHUNK_SIZE * sizeof *row_a) == 0)
        continue;
      while (row_a[first] == row_b[first])
        first++;
      while (row_a[last] == row_b[last])
        last--;
      area = piena_area_union (area, PIENA_AREA (first, na, last - first + 1, 1));
    }
  return area;
}

PienaCells *
piena_cells_new (void)
{
  PienaCells *cells = g_new (PienaCells, 1);

  cells->chunks = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) piena_chunk_unref);
  return cells;
}

PienaCells *
piena_cells_copy (const PienaCells *cells)
{
  PienaCells *copy = piena_cells_new ();
  GHashTableIter iter;
  gpointer key, chunk;

  g_hash_table_iter_init (&iter, cells->chunks);
  while (g_hash_table_iter_next (&iter, &key, &chunk))
    g_hash_table_insert (copy->chunks, key, piena_chunk_ref (chunk));
  return copy;
}

void
piena_cells_free (PienaCells *cells)
{
  g_hash_table_unref (cells->chunks);
  g_free (cells);
}

PienaChunk *
piena_cells_get_chunk (const PienaCells *cells, PienaCell cell)
{
  return g_hash_table_lookup (cells->chunks, piena_chunk_key (cell));
}

void
piena_cells_swap_chunk (PienaCells *cells, PienaCell cell, PienaChunk **chunk)
{
  gpointer old = NULL;

  g_hash_table_steal_extended (cells->chunks, piena_chunk_key (cell), NULL, &old);
  if (*chunk)
    g_hash_table_insert (cells->chunks, piena_chunk_key (cell), *chunk);
  *chunk = old;
}

guint32
piena_cells_get (const PienaCells *cells, PienaCell cell)
{
  const PienaChunk *chunk = piena_cells_get_chunk (cells, cell);

  return chunk ? chunk->values[piena_chunk_offset (cell)] : 0;
}

/* @n values from @cell on, which do not leave its chunk's row. */
static void
write_run (PienaCells *cells, PienaCell cell, const guint32 *values, int n)
{
  PienaChunk *chunk = piena_cells_get_chunk (cells, cell);
  const PienaChunk *old = chunk ?: &empty_chunk;
  guint offset = piena_chunk_offset (cell);

  if (memcmp (old->values + offset, values, n * sizeof *values) == 0)
    return;
  if (!chunk || !g_atomic_ref_count_compare (&chunk->refs, 1))
    {
      chunk = chunk_copy (old->values, old->count);
      g_hash_table_insert (cells->chunks, piena_chunk_key (cell), chunk);
    }
  chunk->count += count_values (values, n) - count_values (chunk->values + offset, n);
  memcpy (chunk->values + offset, values, n * sizeof *values);
  if (chunk->count == 0)
    g_hash_table_remove (cells->chunks, piena_chunk_key (cell));
}

void
piena_cells_set (PienaCells *cells, PienaCell cell, guint32 value)
{
  write_run (cells, cell, &value, 1);
}

static int
run_length (PienaArea area, int pie)
{
  return MIN (area.pie + area.n_pie - pie, PIENA_CHUNK_SIZE - (pie & (PIENA_CHUNK_SIZE - 1)));
}

void
piena_cells_write (PienaCells *cells, PienaArea area, const guint32 *values)
{
  for (int na = area.na; na < area.na + area.n_na; na++)
    for (int pie = area.pie, n; (n = run_length (area, pie)) > 0; pie += n, values += n)
      write_run (cells, PIENA_CELL (pie, na), values, n);
}

void
piena_cells_read (const PienaCells *cells, PienaArea area, guint32 *values)
{
  for (int na = area.na; na < area.na + area.n_na; na++)
    for (int pie = area.pie, n; (n = run_length (area, pie)) > 0; pie += n, values += n)
      {
        const PienaChunk *chunk = piena_cells_get_chunk (cells, PIENA_CELL (pie, na)) ?: &empty_chunk;

        memcpy (values, chunk->values + piena_chunk_offset (PIENA_CELL (pie, na)), n * sizeof *values);
      }
}

static int
compare_areas (gconstpointer first, gconstpointer second)
{
  const PienaArea *a = first, *b = second;

  return a->na != b->na ? a->na - b->na : a->pie - b->pie;
}

GArray *
piena_cells_list_chunks (const PienaCells *cells)
{
  GArray *areas = g_array_sized_new (FALSE, FALSE, sizeof (PienaArea), g_hash_table_size (cells->chunks));
  GHashTableIter iter;
  gpointer key;

  g_hash_table_iter_init (&iter, cells->chunks);
  while (g_hash_table_iter_next (&iter, &key, NULL))
    {
      PienaArea area = piena_chunk_area (piena_chunk_key_cell (key));
      g_array_append_val (areas, area);
    }
  g_array_sort (areas, compare_areas);
  return areas;
}

gboolean
piena_cells_is_empty (const PienaCells *cells)
{
  return g_hash_table_size (cells->chunks) == 0;
}

guint64
piena_cells_count (const PienaCells *cells)
{
  GHashTableIter iter;
  gpointer chunk;
  guint64 count = 0;

  g_hash_table_iter_init (&iter, cells->chunks);
  while (g_hash_table_iter_next (&iter, NULL, &chunk))
    count += ((PienaChunk *) chunk)->count;
  return count;
}

PienaArea
piena_cells_get_area (const PienaCells *cells)
{
  GHashTableIter iter;
  gpointer key, chunk;
  PienaArea all = { 0 };

  g_hash_table_iter_init (&iter, cells->chunks);
  while (g_hash_table_iter_next (&iter, &key, &chunk))
    {
      PienaArea whole = piena_chunk_area (piena_chunk_key_cell (key));
      PienaArea known = piena_area_intersect (whole, all);

      if (known.n_pie * known.n_na == PIENA_CHUNK_CELLS)
        continue;

      PienaArea used = piena_chunk_difference (chunk, NULL);
      used.pie += whole.pie;
      used.na += whole.na;
      all = piena_area_union (all, used);
    }
  return all;
}

void
piena_cells_foreach (const PienaCells *cells, PienaCellFunc func, gpointer data)
{
  g_autoptr (GArray) areas = piena_cells_list_chunks (cells);

  for (guint i = 0; i < areas->len; i++)
    {
      PienaArea area = g_array_index (areas, PienaArea, i);
      /* The reference lets @func write to these cells. */
      g_autoptr (PienaChunk) chunk =
          piena_chunk_ref (piena_cells_get_chunk (cells, PIENA_CELL (area.pie, area.na)));

      for (int at = 0; chunk && at < PIENA_CHUNK_CELLS; at++)
        if (chunk->values[at])
          func (PIENA_CELL (area.pie + at % PIENA_CHUNK_SIZE, area.na + at / PIENA_CHUNK_SIZE),
                chunk->values[at], data);
    }
}

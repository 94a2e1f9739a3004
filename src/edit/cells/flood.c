#include "edit/cells/flood.h"

#include "edit/cells/mix.h"

#include <string.h>

#define LAST (PIENA_CHUNK_SIZE - 1)

typedef struct
{
  const PienaCells *cells, *within;
  const PienaGrid *grid;
  GArray *values; /* guint32, without flips: what counts as the same */
  PienaArea bounds;
  const PienaChunk *known; /* the last chunk compared, since a filled layer shares one */
  PienaMask known_mask;
} Search;

/* A chunk that the flood has come to. */
typedef struct
{
  PienaCell first;
  PienaMask open, reached;
  gboolean queued;
} Patch;

static Search
search_make (PienaLayer *layer, PienaCell cell, const PienaCells *within)
{
  PienaMap *map = piena_layer_get_map (layer);
  Search search = { .cells = piena_layer_get_cells (layer),
                    .within = within,
                    .grid = piena_map_get_grid (map) };
  guint32 value = piena_cells_get (search.cells, cell) & ~PIENA_FLIPS;
  PienaArea here = piena_area_between (cell, cell);

  search.values = piena_map_list_variants (map, value);
  search.bounds = piena_grid_get_area (search.grid);
  if (within)
    search.bounds = piena_cells_get_area (within);
  else if (search.grid->shape == PIENA_SHAPE_INFINITE)
    {
      search.bounds = piena_cells_get_area (search.cells);
      if (!piena_area_contains (search.bounds, cell))
        search.bounds = piena_area_grow (here, PIENA_FLOOD_PATCH);
      else if (!value)
        search.bounds = piena_area_intersect (search.bounds, piena_area_grow (here, PIENA_FLOOD_REACH));
    }
  return search;
}

static gboolean
matches (const Search *search, guint32 value)
{
  for (guint i = 0; i < search->values->len; i++)
    if (g_array_index (search->values, guint32, i) == (value & ~PIENA_FLIPS))
      return TRUE;
  return FALSE;
}

static PienaMask
compare_chunk (const Search *search, const PienaChunk *chunk)
{
  guint32 last = chunk ? chunk->values[0] : 0, same = matches (search, last);
  PienaMask mask = { 0 };

  if (!chunk || memcmp (chunk->values, chunk->values + 1, sizeof chunk->values - sizeof last) == 0)
    {
      memset (&mask, same ? 0xff : 0, sizeof mask);
      return mask;
    }
  for (int at = 0; at < PIENA_CHUNK_CELLS; at++)
    {
      if (chunk->values[at] != last)
        {
          last = chunk->values[at];
          same = matches (search, last);
        }
      mask.rows[at >> PIENA_CHUNK_SHIFT] |= same << (at & LAST);
    }
  return mask;
}

static PienaMask
find_open (Search *search, PienaCell first)
{
  const PienaChunk *chunk = piena_cells_get_chunk (search->cells, first);
  PienaMask open = piena_mask_of_area (first, search->bounds),
            other = piena_mask_of_grid (first, search->grid);

  piena_mask_intersect (&open, &other);
  if (search->within)
    {
      other = piena_region_get_mask (search->within, first);
      piena_mask_intersect (&open, &other);
    }
  if (!chunk || chunk != search->known)
    search->known_mask = compare_chunk (search, chunk);
  search->known = chunk;
  piena_mask_intersect (&open, &search->known_mask);
  return open;
}

static void
spread (Patch *patch)
{
  guint32 *rows = patch->reached.rows;
  gboolean grew = !piena_mask_is_full (&patch->open);

  if (!grew)
    patch->reached = patch->open;
  while (grew)
    {
      grew = FALSE;
      for (int i = 0; i <= LAST; i++)
        {
          guint32 open = patch->open.rows[i], before = 0;
          guint32 row = (rows[i] | rows[MAX (i - 1, 0)] | rows[MIN (i + 1, LAST)]) & open;

          while (row != before)
            {
              before = row;
              row = (row | row << 1 | row >> 1) & open;
            }
          grew |= row != rows[i];
          rows[i] = row;
        }
    }
}

static void
enter (Search *search, GHashTable *patches, GQueue *queue, PienaCell cell, PienaMask seeds)
{
  if (piena_mask_is_empty (&seeds))
    return;

  Patch *patch = g_hash_table_lookup (patches, piena_chunk_key (cell));
  if (!patch)
    {
      patch = g_new0 (Patch, 1);
      patch->first = piena_chunk_key_cell (piena_chunk_key (cell));
      patch->open = find_open (search, patch->first);
      g_hash_table_insert (patches, piena_chunk_key (cell), patch);
    }

  guint32 gained = 0;
  for (int i = 0; i <= LAST; i++)
    {
      guint32 row = seeds.rows[i] & patch->open.rows[i] & ~patch->reached.rows[i];

      gained |= row;
      patch->reached.rows[i] |= row;
    }
  if (gained && !patch->queued)
    {
      patch->queued = TRUE;
      g_queue_push_tail (queue, patch);
    }
}

static void
cross_edges (Search *search, GHashTable *patches, GQueue *queue, const Patch *patch)
{
  static const PienaCell steps[] = { { -1, 0 }, { PIENA_CHUNK_SIZE, 0 }, { 0, -1 }, { 0, PIENA_CHUNK_SIZE } };
  PienaMask seeds[G_N_ELEMENTS (steps)] = { 0 };

  for (int i = 0; i <= LAST; i++)
    {
      seeds[0].rows[i] = patch->reached.rows[i] << LAST;
      seeds[1].rows[i] = patch->reached.rows[i] >> LAST;
    }
  seeds[2].rows[LAST] = patch->reached.rows[0];
  seeds[3].rows[0] = patch->reached.rows[LAST];
  for (guint i = 0; i < G_N_ELEMENTS (steps); i++)
    enter (search, patches, queue, piena_cell_add (patch->first, steps[i]), seeds[i]);
}

PienaCells *
piena_flood_from (PienaLayer *layer, PienaCell cell, const PienaCells *within)
{
  g_autoptr (GHashTable) patches = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  Search search = search_make (layer, cell, within);
  PienaCells *region = piena_cells_new ();
  GQueue queue = G_QUEUE_INIT;
  GHashTableIter iter;
  Patch *patch;

  enter (&search, patches, &queue, cell, piena_mask_of_area (cell, piena_area_between (cell, cell)));
  while ((patch = g_queue_pop_head (&queue)))
    {
      patch->queued = FALSE;
      spread (patch);
      cross_edges (&search, patches, &queue, patch);
    }
  g_hash_table_iter_init (&iter, patches);
  while (g_hash_table_iter_next (&iter, NULL, (gpointer *) &patch))
    piena_region_set_mask (region, patch->first, &patch->reached);
  g_array_unref (search.values);
  return region;
}

PienaCells *
piena_flood_all (PienaLayer *layer, PienaCell cell)
{
  Search search = search_make (layer, cell, NULL);
  PienaCells *region = piena_cells_new ();

  if (matches (&search, 0))
    piena_region_add_area (region, search.bounds);

  g_autoptr (GArray) chunks = piena_cells_list_chunks (matches (&search, 0) ? region : search.cells);
  for (guint i = 0; i < chunks->len; i++)
    {
      PienaMask mask = find_open (&search, piena_chunks_nth (chunks, i));
      piena_region_set_mask (region, piena_chunks_nth (chunks, i), &mask);
    }
  g_array_unref (search.values);
  return region;
}

#include "merge/shift.h"

#include "edit/cells/region.h"
#include "edit/map/extent.h"

#define MAX_ELECTED 4 /* of the shifts that have votes, those that are tried */
#define PATCH_SIDE 3
#define MAX_SAMPLES 50000 /* patches of one layer */
#define OBJECT_WEIGHT 4   /* an object that stayed in place says as much as this many cells */

/* A cell or a shift as a key for g_direct_hash(), which is never NULL. */
static gpointer
pack (PienaCell cell)
{
  return GSIZE_TO_POINTER ((gsize) ((guint64) (guint32) cell.na << 32 ^ (guint32) cell.pie ^ 0x40000000u));
}

static PienaCell
unpack (gconstpointer key)
{
  guint64 bits = GPOINTER_TO_SIZE (key) ^ 0x40000000u;

  return PIENA_CELL ((gint32) bits, (gint32) (bits >> 32));
}

static void
vote (GHashTable *votes, PienaCell from, PienaCell to)
{
  gpointer key = pack (PIENA_CELL (to.pie - from.pie, to.na - from.na));

  g_hash_table_insert (votes, key,
                       GUINT_TO_POINTER (GPOINTER_TO_UINT (g_hash_table_lookup (votes, key)) + 1));
}

/* Each version of a map gives its palettes slots of its own. */
static guint32
without_slot (guint32 value)
{
  return value ? (piena_tile_id (value) + 1) ^ (value & PIENA_FLIPS) : 0;
}

typedef struct
{
  const PienaCells *cells;
  guint sparseness;
  GHashTable *places; /* for the hash of a patch, its packed cell; NULL if it comes more than once */
} PatchIndex;

static void
add_patch (PienaCell cell, guint32 value, gpointer data)
{
  PatchIndex *index = data;
  guint32 values[PATCH_SIDE * PATCH_SIDE], hash = 0;

  piena_cells_read (index->cells, PIENA_AREA (cell.pie, cell.na, PATCH_SIDE, PATCH_SIDE), values);
  for (guint i = 0; i < G_N_ELEMENTS (values); i++)
    hash = (hash ^ hash >> 15 ^ without_slot (values[i])) * 0x9e3779b1u;

  gpointer key = GUINT_TO_POINTER (hash);
  if ((hash >> 12) % index->sparseness == 0)
    g_hash_table_insert (index->places, key, g_hash_table_contains (index->places, key) ? NULL : pack (cell));
}

/* A pattern that each version has once says where it went. */
static void
vote_by_patches (const PienaCells *before, const PienaCells *after, GHashTable *votes)
{
  g_autoptr (GHashTable) old = g_hash_table_new (NULL, NULL), new = g_hash_table_new (NULL, NULL);
  guint sparseness = 1 + piena_cells_count (before) / MAX_SAMPLES;
  GHashTableIter iter;
  gpointer hash, place;

  piena_cells_foreach (before, add_patch, &(PatchIndex){ before, sparseness, old });
  piena_cells_foreach (after, add_patch, &(PatchIndex){ after, sparseness, new });
  for (g_hash_table_iter_init (&iter, old); g_hash_table_iter_next (&iter, &hash, &place);)
    if (place && g_hash_table_lookup (new, hash))
      vote (votes, unpack (place), unpack (g_hash_table_lookup (new, hash)));
}

/* Two versions of a map, with the cells that both have. */
typedef struct
{
  PienaMap *before, *after;
  GPtrArray *planes; /* PienaCells, in pairs */
  GHashTable *moves; /* the votes of the objects */
} Versions;

static void
pair_contents (Versions *self)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (self->before);

  g_ptr_array_add (self->planes, piena_map_get_elevation (self->before));
  g_ptr_array_add (self->planes, piena_map_get_elevation (self->after));
  for (guint i = 0; i < layers->len; i++)
    {
      PienaLayer *other = piena_map_get_layer (self->after, piena_layer_get_id (layers->pdata[i]));
      const GPtrArray *objects = piena_layer_get_objects (layers->pdata[i]);

      if (other && piena_layer_get_cells (other) && piena_layer_get_cells (layers->pdata[i]))
        {
          g_ptr_array_add (self->planes, piena_layer_get_cells (layers->pdata[i]));
          g_ptr_array_add (self->planes, piena_layer_get_cells (other));
        }
      for (guint j = 0; j < objects->len; j++)
        {
          const PienaObject *old = objects->pdata[j], *new = piena_map_get_object (self->after, old->id);

          if (new && !old->part)
            vote (self->moves, piena_object_get_cell (old), piena_object_get_cell (new));
        }
    }
}

typedef struct
{
  const PienaCells *after;
  PienaCell shift;
  guint64 count;
} Agreement;

static void
count_agreement (PienaCell cell, guint32 value, gpointer data)
{
  Agreement *agreement = data;

  agreement->count +=
      without_slot (value)
      == without_slot (piena_cells_get (agreement->after, piena_cell_add (cell, agreement->shift)));
}

static guint64
score_shift (const Versions *self, PienaCell shift)
{
  Agreement agreement = { .shift = shift };

  for (guint i = 0; i < self->planes->len; i += 2)
    {
      agreement.after = self->planes->pdata[i + 1];
      piena_cells_foreach (self->planes->pdata[i], count_agreement, &agreement);
    }
  return agreement.count
         + (guint64) OBJECT_WEIGHT * GPOINTER_TO_UINT (g_hash_table_lookup (self->moves, pack (shift)));
}

static void
elect (GHashTable *votes, GPtrArray *candidates)
{
  for (int i = 0; i < MAX_ELECTED; i++)
    {
      gpointer key, count, best = NULL, most = NULL;
      GHashTableIter iter;

      for (g_hash_table_iter_init (&iter, votes); g_hash_table_iter_next (&iter, &key, &count);)
        if (GPOINTER_TO_UINT (count) > GPOINTER_TO_UINT (most) && !g_ptr_array_find (candidates, key, NULL))
          {
            best = key;
            most = count;
          }
      if (best)
        g_ptr_array_add (candidates, best);
    }
}

PienaCell
piena_find_shift (PienaMap *before, PienaMap *after)
{
  PienaCell best = { 0 };

  if (piena_grid_equal (piena_map_get_grid (before), piena_map_get_grid (after)))
    return best;

  g_autoptr (GPtrArray) planes = g_ptr_array_new (), candidates = g_ptr_array_new ();
  g_autoptr (GHashTable) moves = g_hash_table_new (NULL, NULL), votes = g_hash_table_new (NULL, NULL);
  Versions self = { before, after, planes, moves };
  pair_contents (&self);
  for (guint i = 0; i < planes->len; i += 2)
    {
      PienaArea old = piena_cells_get_area (planes->pdata[i]),
                new = piena_cells_get_area (planes->pdata[i + 1]);

      vote_by_patches (planes->pdata[i], planes->pdata[i + 1], votes);
      vote (votes, PIENA_CELL (old.pie, old.na), PIENA_CELL (new.pie, new.na));
    }
  elect (moves, candidates);
  elect (votes, candidates);

  guint64 most = score_shift (&self, best);
  for (guint i = 0; i < candidates->len; i++)
    {
      guint64 score = score_shift (&self, unpack (candidates->pdata[i]));

      best = score > most ? unpack (candidates->pdata[i]) : best;
      most = MAX (most, score);
    }
  return best;
}

void
piena_map_shift (PienaMap *map, PienaCell shift)
{
  if (!shift.pie && !shift.na)
    return;

  g_autoptr (PienaHistory) history = piena_history_new (map);
  PienaGrid grid = *piena_map_get_grid (map);
  PienaExtent endless = { grid, shift };
  endless.grid.shape = PIENA_SHAPE_INFINITE;
  piena_history_begin (history, "");
  piena_edit_set_extent (history, &endless);
  piena_history_commit (history);
  piena_map_get_info (map)->grid = grid;
}

#include "formats/excerpt.h"

#include <math.h>

#define MANY_OBJECTS 20000
#define MANY_CHUNKS 2048
#define N_RECENT 4096

gboolean
piena_map_is_large (PienaMap *map)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (map);
  guint n_chunks = 0;

  for (guint i = 0; i < layers->len; i++)
    if (piena_layer_get_cells (layers->pdata[i]))
      {
        g_autoptr (GArray) chunks = piena_cells_list_chunks (piena_layer_get_cells (layers->pdata[i]));

        n_chunks += chunks->len;
      }
  return n_chunks >= MANY_CHUNKS || piena_map_count_objects (map) >= MANY_OBJECTS;
}

/* Whether @object has nothing but an element, names, and a place that is well within the limits. */
static gboolean
is_plain (const PienaObject *object)
{
  return fabs (object->at.pie) < PIENA_MAX_COORDINATE && fabs (object->at.na) < PIENA_MAX_COORDINATE
         && fabs (object->z) < PIENA_MAX_LEVEL && fabs (object->offset.x) < PIENA_MAX_CELL_SIZE
         && fabs (object->offset.y) < PIENA_MAX_CELL_SIZE && object->size.pie == 0 && object->size.na == 0
         && object->scale.x == 1 && object->scale.y == 1 && object->rotation == 0 && object->opacity == 1
         && object->id <= PIENA_MAX_ID && !object->former_id && !object->parent && !object->points
         && !object->properties && !object->extra;
}

/* The first object of each layer stays. */
static void
drop_plain_objects (PienaMap *excerpt, const GPtrArray *objects)
{
  for (guint i = objects->len; i-- > 1;)
    {
      g_autoptr (PienaObject) removed = NULL;

      if (is_plain (objects->pdata[i]))
        piena_map_swap_object (excerpt, ((PienaObject *) objects->pdata[i])->id, &removed);
    }
}

static gboolean
is_on_grid (const PienaGrid *grid, PienaCell first)
{
  for (int corner = 0; corner < 4; corner++)
    if (!piena_grid_contains (grid, PIENA_CELL (first.pie + corner % 2 * (PIENA_CHUNK_SIZE - 1),
                                                first.na + corner / 2 * (PIENA_CHUNK_SIZE - 1))))
      return FALSE;
  return TRUE;
}

static void
drop_repeating_chunks (PienaCells *cells, const PienaGrid *grid)
{
  g_autoptr (GArray) areas = piena_cells_list_chunks (cells);
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_autofree guint32 *recent = g_new0 (guint32, N_RECENT); /* spares most look-ups in the table */

  for (guint i = 0; i < areas->len; i++)
    {
      PienaArea area = g_array_index (areas, PienaArea, i);
      PienaCell first = PIENA_CELL (area.pie, area.na);
      const guint32 *values = piena_cells_get_chunk (cells, first)->values;
      gboolean stays = !is_on_grid (grid, first);
      PienaChunk *removed = NULL;

      for (const guint32 *value = values; value < values + PIENA_CHUNK_CELLS; value++)
        {
          guint32 *slot = &recent[(*value * 0x9e3779b1u >> 20) % N_RECENT];

          if (*slot != *value)
            stays |= g_hash_table_add (seen, GUINT_TO_POINTER (*value));
          *slot = *value;
        }
      if (!stays)
        piena_cells_swap_chunk (cells, first, &removed);
      piena_chunk_unref (removed);
    }
}

PienaMap *
piena_map_make_excerpt (PienaMap *map)
{
  PienaMap *excerpt = piena_map_copy (map);
  g_autoptr (GPtrArray) layers = piena_map_list_layers (map);

  drop_repeating_chunks (piena_map_get_elevation (excerpt), piena_map_get_grid (map));
  for (guint i = 0; i < layers->len; i++)
    {
      PienaCells *cells =
          piena_layer_get_cells (piena_map_get_layer (excerpt, piena_layer_get_id (layers->pdata[i])));

      if (cells)
        drop_repeating_chunks (cells, piena_map_get_grid (map));
      drop_plain_objects (excerpt, piena_layer_get_objects (layers->pdata[i]));
    }
  return excerpt;
}

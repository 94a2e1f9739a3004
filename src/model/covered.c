#include "model/covered.h"

#include <string.h>

#define LIFTED G_MAXUINT32

/* The cells of one layer while they are being changed. */
typedef struct
{
  PienaLayer *layer;
  PienaCells *values;
  PienaCells *entries; /* for each cell that was touched, its place in the new list from 1, or LIFTED */
} Plane;

static void
plane_free (gpointer data)
{
  Plane *plane = data;

  piena_cells_free (plane->values);
  piena_cells_free (plane->entries);
  g_free (plane);
}

/* NULL if the layer is gone. */
static PienaCells *
get_cells (PienaMap *map, guint id)
{
  PienaLayer *layer = piena_map_get_layer (map, id);

  return layer || !id ? piena_map_get_cells (map, layer) : NULL;
}

static Plane *
get_plane (GHashTable *planes, PienaMap *map, guint id)
{
  Plane *plane = g_hash_table_lookup (planes, GUINT_TO_POINTER (id));

  if (!plane && get_cells (map, id))
    {
      plane = g_new (Plane, 1);
      *plane = (Plane){ piena_map_get_layer (map, id), piena_cells_copy (get_cells (map, id)),
                        piena_cells_new () };
      g_hash_table_insert (planes, GUINT_TO_POINTER (id), plane);
    }
  return plane;
}

static guint32
add_levels (guint32 a, guint32 b)
{
  return (guint32) CLAMP ((gint32) (a + b), -PIENA_MAX_LEVEL, PIENA_MAX_LEVEL);
}

static void
lift (Plane *plane, const PienaCoveredCell *old)
{
  guint32 value = piena_cells_get (plane->values, old->cell);

  if (!old->layer)
    value = add_levels (old->covered, value - old->shown);
  else if (value == old->shown)
    value = old->covered;
  piena_cells_set (plane->values, old->cell, value);
  piena_cells_set (plane->entries, old->cell, LIFTED);
}

static void
lay (Plane *plane, PienaCoveredCell laid, GArray *list)
{
  guint32 place = piena_cells_get (plane->entries, laid.cell);

  if (place == 0 || place == LIFTED)
    {
      laid.covered = piena_cells_get (plane->values, laid.cell);
      place = g_array_set_size (list, list->len + 1)->len;
    }
  else
    laid.covered = g_array_index (list, PienaCoveredCell, place - 1).covered;
  if (!laid.layer)
    laid.shown = add_levels (laid.covered, laid.shown);
  g_array_index (list, PienaCoveredCell, place - 1) = laid;
  piena_cells_set (plane->values, laid.cell, laid.shown);
  piena_cells_set (plane->entries, laid.cell, place);
}

static void
store_plane (gpointer id, gpointer value, gpointer data)
{
  const PienaMapChanger *changer = data;
  const Plane *plane = value;
  g_autoptr (GArray) chunks = piena_cells_list_chunks (plane->entries);

  for (guint i = 0; i < chunks->len; i++)
    {
      PienaCell first = { g_array_index (chunks, PienaArea, i).pie, g_array_index (chunks, PienaArea, i).na };
      PienaChunk *chunk = piena_cells_get_chunk (plane->values, first);
      const PienaChunk *old = piena_cells_get_chunk (piena_map_get_cells (changer->map, plane->layer), first);

      if (!piena_area_is_empty (piena_chunk_difference (chunk, old)))
        changer->setters->set_chunk (changer->target, plane->layer, first, piena_chunk_ref (chunk));
    }
}

static void
store_list (const PienaMapChanger *changer, GArray *list)
{
  const GArray *old = piena_map_get_info (changer->map)->covered;

  if (list->len == (old ? old->len : 0)
      && (!old || memcmp (old->data, list->data, list->len * sizeof (PienaCoveredCell)) == 0))
    return;

  PienaMapInfo *info = piena_map_info_copy (piena_map_get_info (changer->map));
  g_clear_pointer (&info->covered, g_array_unref);
  info->covered = list->len ? g_array_ref (list) : NULL;
  changer->setters->set_map_info (changer->target, info);
}

void
piena_map_lay_cells (const PienaMapChanger *changer, const GArray *cells)
{
  g_autoptr (GHashTable) planes = g_hash_table_new_full (NULL, NULL, NULL, plane_free);
  g_autoptr (GArray) list = g_array_new (FALSE, FALSE, sizeof (PienaCoveredCell));
  const GArray *old = piena_map_get_info (changer->map)->covered;
  Plane *plane;

  for (guint i = 0; old && i < old->len; i++)
    if ((plane = get_plane (planes, changer->map, g_array_index (old, PienaCoveredCell, i).layer)))
      lift (plane, &g_array_index (old, PienaCoveredCell, i));
  for (guint i = 0; cells && i < cells->len; i++)
    if ((plane = get_plane (planes, changer->map, g_array_index (cells, PienaCoveredCell, i).layer)))
      lay (plane, g_array_index (cells, PienaCoveredCell, i), list);
  g_hash_table_foreach (planes, store_plane, (gpointer) changer);
  store_list (changer, list);
}

gboolean
piena_map_has_painted_cells (PienaMap *map)
{
  const GArray *list = piena_map_get_info (map)->covered;

  for (guint i = 0; list && i < list->len; i++)
    {
      const PienaCoveredCell *entry = &g_array_index (list, PienaCoveredCell, i);
      const PienaCells *cells = get_cells (map, entry->layer);

      if (!cells || piena_cells_get (cells, entry->cell) != entry->shown)
        return TRUE;
    }
  return FALSE;
}

void
piena_map_keep_cells (const PienaMapChanger *changer, guint owner)
{
  g_autoptr (GArray) list = g_array_new (FALSE, FALSE, sizeof (PienaCoveredCell));
  const GArray *old = piena_map_get_info (changer->map)->covered;

  for (guint i = 0; old && i < old->len; i++)
    if (g_array_index (old, PienaCoveredCell, i).owner != owner)
      g_array_append_vals (list, &g_array_index (old, PienaCoveredCell, i), 1);
  store_list (changer, list);
}

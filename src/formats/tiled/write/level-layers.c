#include "formats/tiled/write/level-layers.h"

#define N_LEVEL_LAYERS (2 * (2 * PIENA_MAX_LEVEL + 1))

typedef struct
{
  PienaMap *map;
  gboolean *lacks_cliffs;
  PienaCells *cells[N_LEVEL_LAYERS]; /* from the lowest level up, its tiles and then its cliffs */
} Cutter;

static int
get_level (PienaMap *map, int pie, int na)
{
  int level = piena_map_get_level (map, PIENA_CELL (pie, na));

  return CLAMP (level, -PIENA_MAX_LEVEL, PIENA_MAX_LEVEL);
}

static void
put (Cutter *cutter, int level, gboolean is_cliffs, PienaCell cell, PienaTile tile)
{
  PienaCells **cells = &cutter->cells[2 * (level + PIENA_MAX_LEVEL) + is_cliffs];

  piena_cells_set (*cells = *cells ?: piena_cells_new (), cell, tile);
}

static void
cut_cell (PienaCell cell, guint32 tile, gpointer data)
{
  Cutter *cutter = data;
  PienaMap *map = cutter->map;
  int level = get_level (map, cell.pie, cell.na);
  int right = get_level (map, cell.pie + 1, cell.na), left = get_level (map, cell.pie, cell.na + 1);

  put (cutter, level, FALSE, cell, tile);
  if (MIN (left, right) >= level)
    return;

  const PienaElement *element = piena_map_get_element (map, tile);
  PienaTile cliff =
      element && element->cliff >= 0 ? piena_tile_make (piena_tile_slot (tile), element->cliff) : 0;
  if (!piena_map_get_element (map, cliff))
    *cutter->lacks_cliffs = TRUE;
  else
    for (int foot = MIN (left, right); foot < level; foot++)
      put (cutter, foot, TRUE, cell, cliff);
}

static void
note_cliff (PienaCell cell, guint32 tile, gpointer data)
{
  GArray *ids = data;
  guint id = piena_tile_id (tile), at = 0;

  while (at < ids->len && g_array_index (ids, guint, at) < id)
    at++;
  if (at == ids->len || g_array_index (ids, guint, at) != id)
    g_array_insert_val (ids, at, id);
}

static void
clear_level_layer (gpointer level_layer)
{
  piena_cells_free (((PienaLevelLayer *) level_layer)->cells);
  g_array_unref (((PienaLevelLayer *) level_layer)->cliff_ids);
}

GArray *
piena_tiled_split_by_level (PienaMap *map, PienaLayer *layer, gboolean *lacks_cliffs)
{
  Cutter cutter = { .map = map, .lacks_cliffs = lacks_cliffs };
  g_autoptr (GArray) level_layers = g_array_new (FALSE, FALSE, sizeof (PienaLevelLayer));
  gboolean is_flat = TRUE;

  g_array_set_clear_func (level_layers, clear_level_layer);
  piena_cells_foreach (piena_layer_get_cells (layer), cut_cell, &cutter);
  for (int i = 0; i < N_LEVEL_LAYERS; i++)
    if (cutter.cells[i])
      {
        PienaLevelLayer level_layer = { i / 2 - PIENA_MAX_LEVEL, i % 2, cutter.cells[i],
                                        g_array_new (FALSE, FALSE, sizeof (guint)) };

        if (level_layer.is_cliffs)
          piena_cells_foreach (level_layer.cells, note_cliff, level_layer.cliff_ids);
        is_flat &= level_layer.level == 0 && !level_layer.is_cliffs;
        g_array_append_val (level_layers, level_layer);
      }
  return is_flat ? NULL : g_steal_pointer (&level_layers);
}

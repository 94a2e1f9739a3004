/* Tiled has no elevation, but it can shift a layer. So a layer on hills is cut into one for each level. */
#include "formats/tiled/write/writer.h"

#define N_TERRACES (2 * (2 * PIENA_MAX_LEVEL + 1))

typedef struct
{
  PienaMap *map;
  gboolean *lacks_cliffs;
  PienaCells *cells[N_TERRACES]; /* from the lowest level up, its tiles and then its cliffs */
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
clear_terrace (gpointer terrace)
{
  piena_cells_free (((PienaTerrace *) terrace)->cells);
}

GArray *
piena_tiled_cut_terraces (PienaMap *map, PienaLayer *layer, gboolean *lacks_cliffs)
{
  Cutter cutter = { .map = map, .lacks_cliffs = lacks_cliffs };
  g_autoptr (GArray) terraces = g_array_new (FALSE, FALSE, sizeof (PienaTerrace));
  gboolean is_flat = TRUE;

  g_array_set_clear_func (terraces, clear_terrace);
  piena_cells_foreach (piena_layer_get_cells (layer), cut_cell, &cutter);
  for (int i = 0; i < N_TERRACES; i++)
    if (cutter.cells[i])
      {
        PienaTerrace terrace = { i / 2 - PIENA_MAX_LEVEL, i % 2, cutter.cells[i] };

        is_flat &= terrace.level == 0 && !terrace.is_cliffs;
        g_array_append_val (terraces, terrace);
      }
  return is_flat ? NULL : g_steal_pointer (&terraces);
}

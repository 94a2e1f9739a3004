#include "formats/tiled/read/cliff-layers.h"

#include "formats/limits.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  PienaMap *map;
  GHashTable *cliff_tiles; /* those that are known to be cliffs */
  const PienaCliffLayer *current;
  PienaLayer *objects; /* above the current tile layer, or NULL */
} Search;

/* A shared palette may have other cliffs by now, so the layer also names those that Piena drew. */
static gboolean
is_cliff (const Search *search, PienaTile tile)
{
  const GArray *ids = search->current->ids;
  PienaPalette *palette = piena_map_get_palette (search->map, tile);

  for (guint i = 0; ids && i < ids->len; i++)
    if (g_array_index (ids, guint, i) == piena_tile_id (tile))
      return !(tile & PIENA_FLIPS);
  for (guint i = 0; i < piena_palette_count (palette); i++)
    if (piena_palette_get_nth (palette, i)->cliff == (int) piena_tile_id (tile))
      return !(tile & PIENA_FLIPS);
  return FALSE;
}

static PienaLayer *
add_layer_above (PienaMap *map, PienaLayer *below)
{
  g_autoptr (PienaLayer) layer = piena_layer_new (PIENA_LAYER_OBJECTS, 0, _ ("Added in Tiled"));

  piena_layer_get_info (layer)->offset = piena_layer_get_info (below)->offset;
  piena_layer_insert (piena_layer_get_parent (below), (int) piena_layer_get_position (below) + 1, layer);
  return layer;
}

static void
keep_tile (PienaCell cell, guint32 tile, gpointer data)
{
  Search *search = data;
  PienaMap *map = search->map;

  if (g_hash_table_contains (search->cliff_tiles, GUINT_TO_POINTER (tile)))
    return;
  if (!piena_map_get_element (map, tile) || is_cliff (search, tile)
      || piena_map_count_objects (map) >= PIENA_MAX_OBJECTS)
    {
      g_hash_table_add (search->cliff_tiles, GUINT_TO_POINTER (tile));
      return;
    }

  PienaObject *object = piena_object_new ();
  object->tile = tile;
  object->at = piena_cell_spot (cell);
  object->z =
      CLAMP (search->current->level - piena_map_get_level (map, cell), -PIENA_MAX_LEVEL, PIENA_MAX_LEVEL);
  search->objects = search->objects ?: add_layer_above (map, search->current->layer);
  piena_map_add_object (map, search->objects, object);
}

void
piena_tiled_keep_painted_cliffs (PienaMap *map, const GArray *cliffs)
{
  g_autoptr (GHashTable) cliff_tiles = g_hash_table_new (NULL, NULL);
  Search search = { .map = map, .cliff_tiles = cliff_tiles };

  for (guint i = 0; i < cliffs->len; i++)
    {
      const PienaCliffLayer *cliff = &g_array_index (cliffs, PienaCliffLayer, i);

      if (search.current && search.current->layer != cliff->layer)
        search.objects = NULL;
      search.current = cliff;
      piena_cells_foreach (cliff->cells, keep_tile, &search);
    }
}

#include "formats/tiled/write/planned-tileset.h"

static int
compare_ids (gconstpointer a, gconstpointer b, gpointer data)
{
  return GPOINTER_TO_INT (a) - GPOINTER_TO_INT (b);
}

static void
free_tile (gpointer data)
{
  PienaPlannedTile *tile = data;

  g_clear_pointer (&tile->frames, g_array_unref);
  g_free (tile);
}

PienaPlannedTileset *
piena_planned_tileset_new (PienaTilesetKind kind, const PienaTilesetLayout *layout)
{
  PienaPlannedTileset *tileset = g_new0 (PienaPlannedTileset, 1);

  tileset->kind = kind;
  tileset->layout = *layout;
  tileset->tiles = g_tree_new_full (compare_ids, NULL, NULL, free_tile);
  return tileset;
}

void
piena_planned_tileset_free (PienaPlannedTileset *tileset)
{
  g_tree_unref (tileset->tiles);
  g_clear_pointer (&tileset->numbers, g_hash_table_unref);
  g_free (tileset);
}

PienaPlannedTile *
piena_planned_tileset_get_tile (const PienaPlannedTileset *tileset, guint id)
{
  return g_tree_lookup (tileset->tiles, GUINT_TO_POINTER (id));
}

void
piena_planned_tileset_add_tile (PienaPlannedTileset *tileset, guint id, PienaPlannedTile tile)
{
  g_tree_insert (tileset->tiles, GUINT_TO_POINTER (id), g_memdup2 (&tile, sizeof tile));
  tileset->span = MAX (tileset->span, id + 1);
}

guint
piena_tile_place_get_id (PienaTilePlace place)
{
  return place.tileset->numbers
             ? GPOINTER_TO_UINT (g_hash_table_lookup (place.tileset->numbers, GUINT_TO_POINTER (place.id)))
             : place.id;
}

/* The next id goes to the tile that was planned as @id, and the following ones to its frames that are no
 * elements. */
static void
number_tile (PienaPlannedTileset *tileset, guint id)
{
  const PienaPlannedTile *tile = piena_planned_tileset_get_tile (tileset, id);

  if (!tile || g_hash_table_contains (tileset->numbers, GUINT_TO_POINTER (id)))
    return;
  g_hash_table_insert (tileset->numbers, GUINT_TO_POINTER (id),
                       GUINT_TO_POINTER (g_hash_table_size (tileset->numbers)));
  for (guint i = 0; tile->frames && i < tile->frames->len; i++)
    if (g_array_index (tile->frames, guint, i) > PIENA_MAX_ELEMENT_ID)
      number_tile (tileset, g_array_index (tile->frames, guint, i));
}

void
piena_planned_tileset_close_gaps (PienaPlannedTileset *tileset, PienaPalette *palette)
{
  GTree *numbered = g_tree_new_full (compare_ids, NULL, NULL, free_tile);

  tileset->numbers = g_hash_table_new (NULL, NULL);
  for (guint i = 0; i < piena_palette_count (palette); i++)
    number_tile (tileset, piena_palette_get_nth (palette, i)->id);
  for (GTreeNode *at = g_tree_node_first (tileset->tiles); at; at = g_tree_node_next (at))
    {
      PienaPlannedTile *tile = g_tree_node_value (at);
      PienaTilePlace place = { tileset, GPOINTER_TO_UINT (g_tree_node_key (at)) };

      number_tile (tileset, place.id);
      for (guint i = 0; tile->frames && i < tile->frames->len; i++)
        g_array_index (tile->frames, guint, i) =
            piena_tile_place_get_id ((PienaTilePlace){ tileset, g_array_index (tile->frames, guint, i) });
      g_tree_insert (numbered, GUINT_TO_POINTER (piena_tile_place_get_id (place)),
                     g_memdup2 (tile, sizeof *tile));
      tile->frames = NULL;
    }
  PIENA_SWAP (tileset->tiles, numbered);
  g_tree_unref (numbered);
  tileset->span = g_tree_nnodes (tileset->tiles);
}

#include "formats/tiled/write/tile-ids.h"

#include "formats/native/palette-entry.h"
#include "formats/sheet-cut.h"
#include "formats/tiled-extra.h"
#include "formats/tiled/mapping/tilesets.h"

static guint
get_next_tile (const PienaNode *extras)
{
  double next = piena_node_get_number (extras, PIENA_TILED_NEXT_TILE, 0);

  return CLAMP (next, 0, PIENA_MAX_ELEMENT_ID + 1);
}

guint
piena_tiled_get_next_element_id (PienaPalette *palette, const PienaNode *extras)
{
  const PienaElement *last = piena_palette_get_nth_by_id (palette, piena_palette_count (palette) - 1);
  guint implied =
      MAX (last ? last->id + 1 : 0, piena_node_find (extras, PIENA_TILED_SHEET) ? PIENA_MAX_SHEET_TILES : 0);
  guint next = MAX (piena_palette_next_id (palette), get_next_tile (extras));

  return next > implied ? next : 0;
}

/* A palette that has just been saved as a tileset still has its own ids. Its file says which tiles those
 * became, and other maps may count by that already. Returns one more than each tile's id, by element id. */
static GHashTable *
read_saved_ids (PienaPalette *palette, const PienaGrid *grid, guint *next)
{
  GFile *source = piena_palette_get_info (palette)->source;
  g_autoptr (PienaPalette) saved =
      source ? piena_load_palette ("a", grid, &(PienaIo){ .file = source }, NULL) : NULL;
  GHashTable *ids = g_hash_table_new (NULL, NULL);

  for (guint i = 0; saved && i < piena_palette_count (saved); i++)
    {
      const PienaElement *element = piena_palette_get_nth (saved, i);
      g_autoptr (GVariant) extras = piena_extra_dup_record (element->extra, PIENA_EXTRA_TILED);
      gint64 earlier;

      if (extras && g_variant_lookup (extras, PIENA_TILED_EARLIER_ID, "x", &earlier) && element->id >= *next)
        g_hash_table_insert (ids, GUINT_TO_POINTER (earlier), GUINT_TO_POINTER (element->id + 1));
    }
  if (g_hash_table_size (ids))
    *next = MAX (*next, piena_palette_next_id (saved));
  return ids;
}

GArray *
piena_tiled_number_collection (PienaPalette *palette, const PienaNode *extras, const PienaGrid *grid,
                               guint *next_id)
{
  guint count = piena_palette_count (palette), next = get_next_tile (extras), n_kept = 0, span = 0;
  GArray *ids = g_array_sized_new (FALSE, FALSE, sizeof (guint), count);

  for (; n_kept < count && piena_palette_get_nth_by_id (palette, n_kept)->id < next + PIENA_TILED_MAX_ID_GAP;
       n_kept++)
    next = MAX (next, piena_palette_get_nth_by_id (palette, n_kept)->id + 1);

  guint kept_below = next;
  g_autoptr (GHashTable) saved = n_kept < count ? read_saved_ids (palette, grid, &next) : NULL;
  for (guint i = 0; i < count; i++)
    {
      guint id = piena_palette_get_nth (palette, i)->id;

      if (id >= kept_below)
        id = (GPOINTER_TO_UINT (g_hash_table_lookup (saved, GUINT_TO_POINTER (id))) ?: ++next) - 1;
      g_array_append_val (ids, id);
      span = MAX (span, id + 1);
    }

  /* In a file of its own, elements are read with the ids of their tiles. */
  if (piena_palette_get_info (palette)->source && (saved || *next_id >= next + PIENA_TILED_MAX_ID_GAP))
    *next_id = next > span ? next : 0;
  return ids;
}

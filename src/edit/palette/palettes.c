#include "edit/palette/palettes.h"

#include <glib/gi18n-lib.h>
#include <string.h>

typedef struct
{
  GHashTable *wanted;
  PienaUses uses;
  PienaCells *cells;
} Search;

static GHashTable *
make_set (const GArray *tiles)
{
  GHashTable *set = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < tiles->len; i++)
    g_hash_table_add (set, GUINT_TO_POINTER (g_array_index (tiles, PienaTile, i) & ~PIENA_FLIPS));
  return set;
}

static gboolean
is_in (GHashTable *set, PienaTile tile)
{
  return tile && g_hash_table_contains (set, GUINT_TO_POINTER (tile & ~PIENA_FLIPS));
}

static PienaTile
tile_of (PienaPalette *palette, guint id)
{
  return piena_tile_make (piena_palette_get_slot (palette), id);
}

GArray *
piena_palette_list_tiles (PienaPalette *palette)
{
  GArray *tiles = g_array_new (FALSE, FALSE, sizeof (PienaTile));

  for (guint i = 0; i < piena_palette_count (palette); i++)
    {
      PienaTile tile = tile_of (palette, piena_palette_get_nth (palette, i)->id);
      g_array_append_val (tiles, tile);
    }
  return tiles;
}

static void
count_cell (PienaCell cell, guint32 value, gpointer data)
{
  Search *search = data;

  if (!is_in (search->wanted, value))
    return;
  search->uses.cells++;
  if (search->cells)
    piena_cells_set (search->cells, cell, 1);
}

PienaUses
piena_map_find_uses (PienaMap *map, const GArray *tiles, PienaCells *cells, GArray *objects)
{
  g_autoptr (GHashTable) wanted = make_set (tiles);
  g_autoptr (GPtrArray) layers = piena_map_list_layers (map);
  Search search = { .wanted = wanted, .cells = cells };

  for (guint i = 0; i < layers->len; i++)
    {
      const GPtrArray *own = piena_layer_get_objects (layers->pdata[i]);

      if (piena_layer_get_layer_type (layers->pdata[i]) == PIENA_LAYER_TILES)
        piena_cells_foreach (piena_layer_get_cells (layers->pdata[i]), count_cell, &search);
      for (guint j = 0; j < own->len; j++)
        {
          const PienaObject *object = own->pdata[j];

          if (!is_in (wanted, object->tile))
            continue;
          search.uses.objects++;
          if (objects)
            g_array_append_val (objects, object->id);
        }
    }
  return search.uses;
}

char *
piena_uses_describe (PienaUses uses)
{
  guint count = (guint) MIN (uses.cells, G_MAXUINT);
  g_autofree char *cells = g_strdup_printf (ngettext ("Used in %u cell.", "Used in %u cells.", count), count);
  g_autofree char *objects =
      g_strdup_printf (ngettext ("Used by %u object.", "Used by %u objects.", uses.objects), uses.objects);

  if (!uses.objects)
    return count ? g_steal_pointer (&cells) : NULL;
  return count ? g_strjoin (" ", cells, objects, NULL) : g_steal_pointer (&objects);
}

/* Whether @tile is one of @set or, if that is NULL, of the palette in @slot. */
typedef struct
{
  GHashTable *set;
  guint slot;
  PienaTile replacement;
} Swap;

static gboolean
swap_tile (const Swap *swap, PienaTile *tile)
{
  if (swap->set ? !is_in (swap->set, *tile) : !*tile || piena_tile_slot (*tile) != swap->slot)
    return FALSE;
  *tile = swap->replacement ? swap->replacement ^ (*tile & PIENA_FLIPS) : 0;
  return TRUE;
}

static void
swap_cells (PienaHistory *history, PienaLayer *layer, const Swap *swap)
{
  g_autoptr (GArray) chunks = piena_cells_list_chunks (piena_layer_get_cells (layer));

  for (guint i = 0; i < chunks->len; i++)
    {
      PienaArea area = g_array_index (chunks, PienaArea, i);
      guint32 values[PIENA_CHUNK_CELLS];
      gboolean changed = FALSE;

      piena_cells_read (piena_layer_get_cells (layer), area, values);
      for (guint j = 0; j < PIENA_CHUNK_CELLS; j++)
        changed |= swap_tile (swap, &values[j]);
      if (!changed)
        continue;

      g_autoptr (PienaChunk) chunk = piena_chunk_new (values);
      piena_edit_set_chunk (history, layer, PIENA_CELL (area.pie, area.na), chunk);
    }
}

/* Backwards, because removing an object shortens the list. */
static void
swap_objects (PienaHistory *history, PienaLayer *layer, const Swap *swap, GHashTable *removed)
{
  for (guint i = piena_layer_get_objects (layer)->len; i-- > 0;)
    {
      const PienaObject *object = piena_layer_get_objects (layer)->pdata[i];
      PienaTile tile = object->tile;

      if (!swap_tile (swap, &tile))
        continue;
      if (tile)
        {
          PienaObject *copy = piena_object_copy (object);

          copy->tile = tile;
          piena_edit_set_object (history, copy);
          continue;
        }
      g_hash_table_add (removed, GUINT_TO_POINTER (object->id));
      piena_edit_remove_object (history, object->id);
    }
}

static void
release_children (PienaHistory *history, PienaLayer *layer, GHashTable *removed)
{
  for (guint i = 0; i < piena_layer_get_objects (layer)->len; i++)
    {
      const PienaObject *object = piena_layer_get_objects (layer)->pdata[i];

      if (g_hash_table_contains (removed, GUINT_TO_POINTER (object->parent)))
        {
          PienaObject *copy = piena_object_copy (object);

          copy->parent = 0;
          piena_edit_set_object (history, copy);
        }
    }
}

static void
swap_uses (PienaHistory *history, const Swap *swap)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (piena_history_get_map (history));
  g_autoptr (GHashTable) removed = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < layers->len; i++)
    if (piena_layer_get_layer_type (layers->pdata[i]) == PIENA_LAYER_TILES)
      swap_cells (history, layers->pdata[i], swap);
    else
      swap_objects (history, layers->pdata[i], swap, removed);
  for (guint i = 0; i < layers->len; i++)
    release_children (history, layers->pdata[i], removed);
}

void
piena_edit_replace_uses (PienaHistory *history, const GArray *tiles, PienaTile replacement)
{
  g_autoptr (GHashTable) set = make_set (tiles);

  g_hash_table_remove (set, GUINT_TO_POINTER (replacement));
  swap_uses (history, &(Swap){ .set = set, .replacement = replacement });
}

static gboolean
is_doomed (GHashTable *doomed, PienaPalette *palette, int id)
{
  return id != PIENA_NO_ELEMENT && is_in (doomed, tile_of (palette, id));
}

/* Replaces *@frames by frames that name the pictures of doomed elements themselves, if any are shown. */
static gboolean
keep_frames (GArray **frames, PienaPalette *palette, GHashTable *doomed)
{
  g_autoptr (GArray) kept = piena_frames_new ();
  gboolean changed = FALSE;

  for (guint i = 0; *frames && i < (*frames)->len; i++)
    {
      PienaFrame frame = g_array_index (*frames, PienaFrame, i);
      const PienaElement *shown =
          is_doomed (doomed, palette, frame.element) ? piena_palette_lookup (palette, frame.element) : NULL;

      if (shown)
        frame = (PienaFrame){ PIENA_NO_ELEMENT, shown->image, shown->rect, frame.duration };
      changed |= shown != NULL;
      piena_image_ref (frame.image);
      g_array_append_val (kept, frame);
    }
  if (changed)
    PIENA_SWAP (*frames, kept);
  return changed;
}

static void
forget_in_palette (PienaHistory *history, PienaPalette *palette, GHashTable *doomed)
{
  g_autoptr (PienaPaletteInfo) info = piena_palette_info_copy (piena_palette_get_info (palette));
  gboolean info_changed = FALSE;

  for (guint i = 0; i < piena_palette_count (palette); i++)
    {
      g_autoptr (PienaElement) element = piena_element_copy (piena_palette_get_nth (palette, i));
      gboolean changed = is_doomed (doomed, palette, element->cliff);

      if (changed)
        element->cliff = PIENA_NO_ELEMENT;
      changed |= keep_frames (&element->frames, palette, doomed);
      for (int direction = 0; direction < PIENA_N_DIRECTIONS; direction++)
        changed |= keep_frames (&element->directions[direction], palette, doomed);
      if (changed)
        piena_edit_set_element (history, palette, g_steal_pointer (&element));
    }
  for (guint i = 0; i < info->terrain_sets->len; i++)
    {
      GArray *terrains = g_array_index (info->terrain_sets, PienaTerrainSet, i).terrains;

      for (guint j = 0; j < terrains->len; j++)
        if (is_doomed (doomed, palette, g_array_index (terrains, PienaTerrain, j).element))
          {
            g_array_index (terrains, PienaTerrain, j).element = PIENA_NO_ELEMENT;
            info_changed = TRUE;
          }
    }
  if (info_changed)
    piena_edit_set_palette_info (history, palette, g_steal_pointer (&info));
}

void
piena_edit_delete_elements (PienaHistory *history, const GArray *tiles)
{
  PienaMap *map = piena_history_get_map (history);
  g_autoptr (GHashTable) doomed = make_set (tiles);

  /* @tiles may be the editor's own choice, which changes as its elements go. */
  g_autoptr (GArray) own = g_array_copy ((GArray *) tiles);

  swap_uses (history, &(Swap){ .set = doomed });
  for (guint i = 0; i < piena_map_count_palettes (map); i++)
    forget_in_palette (history, piena_map_get_nth_palette (map, i), doomed);
  for (guint i = own->len; i-- > 0;)
    {
      PienaTile tile = g_array_index (own, PienaTile, i);

      if (piena_map_get_element (map, tile))
        piena_edit_remove_element (history, piena_map_get_palette (map, tile), piena_tile_id (tile));
    }
}

void
piena_edit_delete_palette (PienaHistory *history, PienaPalette *palette)
{
  swap_uses (history, &(Swap){ .slot = piena_palette_get_slot (palette) });
  piena_edit_remove_palette (history, palette);
}

PienaPalette *
piena_edit_new_palette (PienaHistory *history, const char *name, GError **error)
{
  g_autofree char *key = piena_map_dup_free_key (piena_history_get_map (history));
  g_autoptr (PienaPalette) palette = piena_palette_new (key, name);

  if (piena_edit_insert_palette (history, -1, palette))
    return palette;
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_NO_SPACE, _ ("A map can have at most %u palettes."),
               PIENA_MAX_SLOT);
  return NULL;
}

void
piena_edit_rename_palette (PienaHistory *history, PienaPalette *palette, const char *name)
{
  if (g_strcmp0 (piena_palette_get_info (palette)->name, name) == 0)
    return;

  PienaPaletteInfo *info = piena_palette_info_copy (piena_palette_get_info (palette));
  g_free (info->name);
  info->name = g_strdup (name);
  piena_edit_set_palette_info (history, palette, info);
}

void
piena_edit_set_palette_source (PienaHistory *history, PienaPalette *palette, GFile *source)
{
  PienaPaletteInfo *info = piena_palette_info_copy (piena_palette_get_info (palette));

  g_set_object (&info->source, source);
  piena_edit_set_palette_info (history, palette, info);
}

static guint
hash_part (gconstpointer data)
{
  const PienaElement *element = data;

  return piena_image_hash (element->image) + 31u * element->rect.x + 65599u * element->rect.y;
}

static gboolean
equal_parts (gconstpointer first, gconstpointer second)
{
  const PienaElement *a = first, *b = second;

  return memcmp (&a->rect, &b->rect, sizeof a->rect) == 0 && piena_image_equal (a->image, b->image);
}

GArray *
piena_edit_add_elements (PienaHistory *history, PienaPalette *palette, const GPtrArray *elements,
                         GError **error)
{
  g_autoptr (GHashTable) known = g_hash_table_new (hash_part, equal_parts);

  if (piena_palette_next_id (palette) + elements->len > PIENA_MAX_ELEMENT_ID + 1)
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NO_SPACE,
                           _ ("This palette has no room for more elements. Add them to a new one."));
      return NULL;
    }
  for (guint i = 0; i < piena_palette_count (palette); i++)
    if (piena_palette_get_nth (palette, i)->image)
      g_hash_table_add (known, piena_palette_get_nth (palette, i));

  GArray *tiles = g_array_new (FALSE, FALSE, sizeof (PienaTile));
  for (guint i = 0; i < elements->len; i++)
    {
      const PienaElement *element = elements->pdata[i];

      if (element->image && g_hash_table_contains (known, element))
        continue;

      PienaElement *copy = piena_element_copy (element);
      PienaTile tile = tile_of (palette, piena_palette_next_id (palette));
      copy->id = piena_tile_id (tile);
      piena_edit_set_element (history, palette, copy);
      g_array_append_val (tiles, tile);
    }
  return tiles;
}

#include "edit/palette/palettes.h"

#include "edit/objects/references.h"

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
is_swapped (const Swap *swap, PienaTile tile)
{
  return swap->set ? is_in (swap->set, tile) : tile && piena_tile_slot (tile) == swap->slot;
}

static PienaReferenceAction
swap_use (PienaReference *reference, gpointer data)
{
  const Swap *swap = data;

  if (reference->holder.palette || !is_swapped (swap, reference->tile))
    return PIENA_REFERENCE_KEEP;
  reference->tile = swap->replacement;
  return swap->replacement ? PIENA_REFERENCE_CHANGE : PIENA_REFERENCE_CLEAR;
}

/* An object without its picture would be a stray point, so it goes too. */
static void
remove_objects (PienaHistory *history, const Swap *swap)
{
  g_autoptr (PienaMap) before = piena_map_copy (piena_history_get_map (history));
  g_autoptr (GPtrArray) layers = piena_map_list_layers (before);

  for (guint i = 0; i < layers->len; i++)
    {
      const GPtrArray *objects = piena_layer_get_objects (layers->pdata[i]);

      /* From the end, so that a layer's list need not close up each time. */
      for (guint j = objects->len; j-- > 0;)
        if (is_swapped (swap, ((PienaObject *) objects->pdata[j])->tile))
          piena_edit_remove_object (history, ((PienaObject *) objects->pdata[j])->id);
    }
  piena_edit_release_orphans (history, before);
}

static void
swap_uses (PienaHistory *history, Swap *swap)
{
  if (!swap->replacement)
    remove_objects (history, swap);
  piena_edit_rewrite_references (history, PIENA_REFERENCE_ELEMENT, swap_use, swap);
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
keep_pictures (PienaHistory *history, PienaPalette *palette, GHashTable *doomed)
{
  for (guint i = 0; i < piena_palette_count (palette); i++)
    {
      g_autoptr (PienaElement) element = piena_element_copy (piena_palette_get_nth (palette, i));
      gboolean changed = keep_frames (&element->frames, palette, doomed);

      for (int direction = 0; direction < PIENA_N_DIRECTIONS; direction++)
        changed |= keep_frames (&element->directions[direction], palette, doomed);
      if (changed)
        piena_edit_set_element (history, palette, g_steal_pointer (&element));
    }
}

static PienaReferenceAction
forget_element (PienaReference *reference, gpointer doomed)
{
  return is_in (doomed, reference->tile) ? PIENA_REFERENCE_CLEAR : PIENA_REFERENCE_KEEP;
}

void
piena_edit_delete_elements (PienaHistory *history, const GArray *tiles)
{
  PienaMap *map = piena_history_get_map (history);
  g_autoptr (GHashTable) doomed = make_set (tiles);

  /* @tiles may be the editor's own choice, which changes as its elements go. */
  g_autoptr (GArray) own = g_array_copy ((GArray *) tiles);

  remove_objects (history, &(Swap){ .set = doomed });
  for (guint i = 0; i < piena_map_count_palettes (map); i++)
    keep_pictures (history, piena_map_get_nth_palette (map, i), doomed);
  piena_edit_rewrite_references (history, PIENA_REFERENCE_ELEMENT, forget_element, doomed);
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
  info->counts_ids = FALSE;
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

/* The user may have cut the frame's element another way since it came in. */
static char *
dup_frame_key (const PienaElement *element)
{
  const PienaImageFrame *frame = element->image ? &element->image->frame : NULL;

  return frame && frame->atlas ? g_strdup_printf ("%x %s", g_file_hash (frame->atlas), frame->name) : NULL;
}

static gboolean
shows_part_of_frame (const PienaElement *element)
{
  return element->image && !piena_rect_is_empty (element->rect)
         && memcmp (&element->rect, &element->image->frame.rect, sizeof element->rect) != 0;
}

/* Returns a table from the position of each of @elements that @palette has already to the id that it has
 * there. */
static GHashTable *
find_known (PienaPalette *palette, const GPtrArray *elements)
{
  g_autoptr (GHashTable) parts = g_hash_table_new (hash_part, equal_parts);
  g_autoptr (GHashTable) frames = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GHashTable *ids = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < piena_palette_count (palette); i++)
    {
      PienaElement *element = piena_palette_get_nth (palette, i);
      char *key = dup_frame_key (element);

      if (key)
        g_hash_table_insert (frames, key, element);
      if (element->image)
        g_hash_table_add (parts, element);
    }
  for (guint i = 0; i < elements->len; i++)
    {
      const PienaElement *element = elements->pdata[i];
      g_autofree char *key = shows_part_of_frame (element) ? NULL : dup_frame_key (element);
      const PienaElement *known = key ? g_hash_table_lookup (frames, key) : NULL;

      known = known ?: element->image ? g_hash_table_lookup (parts, element) : NULL;
      if (known)
        g_hash_table_insert (ids, GUINT_TO_POINTER (i), GUINT_TO_POINTER (known->id));
    }
  return ids;
}

static int
renumber (int position, const guint *ids, guint count)
{
  return position >= 0 && (guint) position < count ? (int) ids[position] : PIENA_NO_ELEMENT;
}

GArray *
piena_edit_add_elements (PienaHistory *history, PienaPalette *palette, const GPtrArray *elements,
                         GError **error)
{
  if (!piena_palette_has_room (palette, elements->len))
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NO_SPACE,
                           _ ("This palette has no room for more elements. Add them to a new one."));
      return NULL;
    }

  g_autoptr (GHashTable) known = find_known (palette, elements);
  g_autofree guint *ids = g_new (guint, elements->len);
  GArray *tiles = g_array_new (FALSE, FALSE, sizeof (PienaTile));

  for (guint i = 0; i < elements->len; i++)
    {
      gpointer id;

      if (g_hash_table_lookup_extended (known, GUINT_TO_POINTER (i), NULL, &id))
        {
          ids[i] = GPOINTER_TO_UINT (id);
          continue;
        }

      PienaElement *copy = piena_element_copy (elements->pdata[i]);
      PienaTile tile = tile_of (palette, piena_palette_new_id (palette));
      copy->id = ids[i] = piena_tile_id (tile);
      piena_edit_set_element (history, palette, copy);
      g_array_append_val (tiles, tile);
    }
  for (guint i = 0; i < elements->len; i++)
    {
      const PienaElement *element = elements->pdata[i];

      if ((element->turns < 0 && element->open < 0) || g_hash_table_contains (known, GUINT_TO_POINTER (i)))
        continue;

      PienaElement *copy = piena_element_copy (piena_palette_lookup (palette, ids[i]));
      copy->turns = renumber (element->turns, ids, elements->len);
      copy->open = renumber (element->open, ids, elements->len);
      piena_edit_set_element (history, palette, copy);
    }
  return tiles;
}

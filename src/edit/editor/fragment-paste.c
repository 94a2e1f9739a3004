/* Putting fragments into maps. */
#include "edit/cells/region.h"
#include "edit/editor/fragment.h"
#include "edit/editor/targets.h"
#include "edit/objects/copies.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  PienaMap *fragment, *map;
  PienaEditor *editor;
  PienaHistory *history;
  GHashTable *tiles; /* the fragment's to the map's, without flips */
} Paste;

static Paste
paste_make (PienaMap *fragment, PienaEditor *editor)
{
  return (Paste){ fragment, piena_editor_get_map (editor), editor, piena_editor_get_history (editor),
                  g_hash_table_new (NULL, NULL) };
}

/* Several elements may have the same art, so the one with the same key and id comes first. */
static PienaTile
find_element (PienaMap *map, const char *key, guint id, const PienaElement *element)
{
  PienaPalette *palette = piena_map_find_palette (map, key);
  const PienaElement *other = palette ? piena_palette_lookup (palette, id) : NULL;

  if (palette && (element ? other && piena_element_same_art (element, other) : !other))
    return piena_tile_make (piena_palette_get_slot (palette), id);
  for (guint i = 0; element && (palette = piena_map_get_nth_palette (map, i)); i++)
    for (guint j = 0; (other = piena_palette_get_nth (palette, j)); j++)
      if (piena_element_same_art (element, other))
        return piena_tile_make (piena_palette_get_slot (palette), other->id);
  return 0;
}

/* New elements go inside the map, never into a file that other maps share. NULL if no palette can be added.
 */
static PienaPalette *
find_home (Paste *paste, PienaPalette *from)
{
  const char *name = piena_palette_get_info (from)->name;
  PienaPalette *palette;

  for (guint i = 0; (palette = piena_map_get_nth_palette (paste->map, i)); i++)
    if (!piena_palette_get_info (palette)->source
        && g_strcmp0 (piena_palette_get_info (palette)->name, name) == 0
        && piena_palette_has_room (palette, piena_palette_count (from)))
      return palette;

  g_autofree char *key = piena_map_dup_free_key (paste->map);
  g_autoptr (PienaPalette) added = piena_palette_new (key, name);
  return piena_edit_insert_palette (paste->history, -1, added) ? added : NULL;
}

/* An element on its way from a palette of the fragment to one of the map. */
typedef struct
{
  PienaHistory *history;
  PienaPalette *from, *home;
} Transfer;

static int bring_element (const Transfer *transfer, guint id);

static PienaReferenceAction
bring_shown_element (PienaReference *reference, gpointer transfer)
{
  int id = bring_element (transfer, piena_tile_id (reference->tile));

  reference->tile = piena_tile_make (piena_tile_slot (reference->tile), (guint) MAX (id, 0));
  return id == PIENA_NO_ELEMENT ? PIENA_REFERENCE_CLEAR : PIENA_REFERENCE_CHANGE;
}

/* Returns its id in the new home, where those that it shows go too. */
static int
bring_element (const Transfer *transfer, guint id)
{
  const PienaElement *old = piena_palette_lookup (transfer->from, id), *other;

  if (!old)
    return PIENA_NO_ELEMENT;
  for (guint i = 0; (other = piena_palette_get_nth (transfer->home, i)); i++)
    if (piena_element_same_art (old, other))
      return (int) other->id;

  /* It enters before its references are followed, as they may lead back to it. */
  PienaElement *element = piena_element_copy (old);
  element->id = id = piena_palette_new_id (transfer->home);
  piena_edit_set_element (transfer->history, transfer->home, element);
  element = piena_element_rewrite_references (
      element, transfer->from,
      &(PienaVisitor){ PIENA_REFERENCE_ELEMENT, bring_shown_element, (gpointer) transfer });
  if (element)
    piena_edit_set_element (transfer->history, transfer->home, element);
  return (int) id;
}

static PienaTile
adopt_tile (Paste *paste, PienaTile tile)
{
  PienaPalette *from = piena_map_get_palette (paste->fragment, tile), *home;
  gpointer key = GUINT_TO_POINTER (tile & ~PIENA_FLIPS);
  PienaTile own = GPOINTER_TO_UINT (g_hash_table_lookup (paste->tiles, key));

  if (from && !own)
    {
      const PienaElement *element = piena_palette_lookup (from, piena_tile_id (tile));

      own = find_element (paste->map, piena_palette_get_key (from), piena_tile_id (tile), element);
      if (!own && element && (home = find_home (paste, from)))
        own = piena_tile_make (piena_palette_get_slot (home),
                               bring_element (&(Transfer){ paste->history, from, home }, element->id));
      g_hash_table_insert (paste->tiles, key, GUINT_TO_POINTER (own));
    }
  return own ? own | (tile & PIENA_FLIPS) : 0;
}

/* NULL if it cannot be changed. */
static PienaLayer *
ensure_target (Paste *paste, PienaLayer *layer)
{
  PienaLayer *target = piena_fragment_find_target (paste->fragment, layer, paste->editor);
  PienaLayerType type = piena_layer_get_layer_type (layer);

  if (target)
    return piena_layer_is_editable (target) ? target : NULL;
  if (type != PIENA_LAYER_OBJECTS && !piena_editor_find_target (paste->editor, type))
    return piena_edit_add_target (paste->history, type);

  g_autoptr (PienaLayer) added = piena_layer_new (type, 0, piena_layer_get_info (layer)->name);
  piena_layer_get_info (added)->sort = piena_layer_get_info (layer)->sort;
  piena_edit_insert_layer (paste->history, piena_map_get_root (paste->map), -1, added);
  return added;
}

/* The target of each of @layers that holds something, or NULL. */
static GPtrArray *
ensure_targets (Paste *paste, const GPtrArray *layers)
{
  GPtrArray *targets = g_ptr_array_new ();

  for (guint i = 0; i < layers->len; i++)
    {
      PienaLayer *layer = layers->pdata[i];
      gboolean holds = piena_layer_get_cells (layer) || piena_layer_get_objects (layer)->len > 0;

      g_ptr_array_add (targets, holds ? ensure_target (paste, layer) : NULL);
    }
  return targets;
}

/* Lays @cells, which are where they belong, over those of @target. A NULL @target is the elevation. */
static void
overlay_cells (Paste *paste, PienaLayer *target, const PienaCells *cells)
{
  gboolean tiles = target && piena_layer_get_layer_type (target) == PIENA_LAYER_TILES;
  g_autoptr (GArray) chunks = piena_cells_list_chunks (cells);
  guint32 last = 0, value = 0;

  for (guint i = 0; i < chunks->len; i++)
    {
      PienaCell first = piena_chunks_nth (chunks, i);
      const PienaChunk *pasted = piena_cells_get_chunk (cells, first);
      PienaMask on_grid = piena_mask_of_grid (first, piena_map_get_grid (paste->map));
      guint32 values[PIENA_CHUNK_CELLS];

      piena_cells_read (piena_map_get_cells (paste->map, target), piena_chunk_area (first), values);
      for (int at = 0; at < PIENA_CHUNK_CELLS; at++)
        {
          if (!pasted->values[at] || !piena_mask_has (&on_grid, at))
            continue;
          if (pasted->values[at] != last)
            value = tiles ? adopt_tile (paste, pasted->values[at]) : pasted->values[at];
          last = pasted->values[at];
          values[at] = value ?: values[at];
        }

      g_autoptr (PienaChunk) chunk = piena_chunk_new (values);
      piena_edit_set_chunk (paste->history, target, first, chunk);
    }
}

static void
collect_objects (Paste *paste, PienaLayer *layer, PienaLayer *target, PienaCell by, GPtrArray *copies)
{
  const GPtrArray *objects = piena_layer_get_objects (layer);

  for (guint i = 0; i < objects->len; i++)
    {
      g_autoptr (PienaObject) object = piena_object_copy (objects->pdata[i]);

      object->at = PIENA_SPOT (object->at.pie + by.pie, object->at.na + by.na);
      if (!piena_grid_contains (piena_map_get_grid (paste->map), piena_object_get_cell (object)))
        continue;
      object->layer = piena_layer_get_id (target);
      object->tile = adopt_tile (paste, object->tile);
      g_ptr_array_add (copies, g_steal_pointer (&object));
    }
}

static PienaArea
get_copied_cells (PienaMap *fragment)
{
  return piena_fragment_has_cells (fragment) ? piena_fragment_get_area (fragment) : PIENA_AREA (0, 0, 0, 0);
}

char *
piena_fragment_dup_paste_notice (PienaMap *fragment, PienaMap *map)
{
  if (piena_fragment_is_from (fragment, map) || piena_map_count_objects (fragment) == 0)
    return NULL;

  g_autoptr (GPtrArray) layers = piena_map_list_layers (fragment), objects = g_ptr_array_new ();
  for (guint i = 0; i < layers->len; i++)
    g_ptr_array_extend (objects, (GPtrArray *) piena_layer_get_objects (layers->pdata[i]), NULL, NULL);

  guint count = piena_copies_count_cleared (fragment, objects, get_copied_cells (fragment));
  return count ? g_strdup_printf (
             ngettext ("%u reference is cleared, because what it named was not copied along.",
                       "%u references are cleared, because what they named was not copied along.", count),
             count)
               : NULL;
}

GArray *
piena_fragment_paste (PienaMap *fragment, PienaEditor *editor, PienaCell by)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (fragment);
  g_autoptr (PienaCells) levels = piena_cells_copy_shifted (piena_map_get_elevation (fragment), by);
  g_autoptr (GPtrArray) copies = g_ptr_array_new ();
  Paste paste = paste_make (fragment, editor);
  g_autoptr (GPtrArray) targets = ensure_targets (&paste, layers);

  overlay_cells (&paste, NULL, levels);
  for (guint i = 0; i < layers->len; i++)
    {
      PienaLayer *layer = layers->pdata[i], *target = targets->pdata[i];

      if (target && piena_layer_get_cells (layer))
        {
          g_autoptr (PienaCells) cells = piena_cells_copy_shifted (piena_layer_get_cells (layer), by);
          overlay_cells (&paste, target, cells);
        }
      else if (target)
        collect_objects (&paste, layer, target, by, copies);
    }
  g_hash_table_unref (paste.tiles);
  if (copies->len == 0)
    return g_array_new (FALSE, FALSE, sizeof (guint));
  return piena_edit_add_copies (
      paste.history, copies,
      &(PienaCopying){ piena_fragment_is_from (fragment, paste.map), get_copied_cells (fragment), by, NULL });
}

static int
wrap (int value, int length)
{
  return (value % length + length) % length;
}

static PienaCells *
repeat_cells (const PienaCells *pattern, PienaArea area, const PienaCells *region, PienaCell origin)
{
  g_autoptr (GArray) chunks = piena_cells_list_chunks (region);
  PienaCells *cells = piena_cells_new ();

  for (guint i = 0; i < chunks->len; i++)
    {
      PienaArea whole = g_array_index (chunks, PienaArea, i);
      const PienaChunk *covered = piena_cells_get_chunk (region, piena_chunks_nth (chunks, i));
      guint32 values[PIENA_CHUNK_CELLS] = { 0 };

      PIENA_FOR_CELLS (cell, whole)
        if (covered->values[piena_chunk_offset (cell)])
          values[piena_chunk_offset (cell)] =
              piena_cells_get (pattern, PIENA_CELL (area.pie + wrap (cell.pie - origin.pie, area.n_pie),
                                                    area.na + wrap (cell.na - origin.na, area.n_na)));
      piena_cells_write (cells, whole, values);
    }
  return cells;
}

void
piena_fragment_repeat (PienaMap *fragment, PienaEditor *editor, const PienaCells *region, PienaCell origin)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (fragment);
  PienaArea area = piena_fragment_get_area (fragment);
  Paste paste = paste_make (fragment, editor);

  for (guint i = 0; !piena_area_is_empty (area) && i < layers->len; i++)
    {
      const PienaCells *pattern = piena_layer_get_cells (layers->pdata[i]);
      PienaLayer *target = pattern ? ensure_target (&paste, layers->pdata[i]) : NULL;

      if (target)
        {
          g_autoptr (PienaCells) cells = repeat_cells (pattern, area, region, origin);
          overlay_cells (&paste, target, cells);
        }
    }
  g_hash_table_unref (paste.tiles);
}

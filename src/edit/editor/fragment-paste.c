/* Putting fragments into maps. */
#include "edit/cells/region.h"
#include "edit/editor/fragment.h"
#include "edit/editor/storeys.h"
#include "edit/editor/targets.h"
#include "edit/objects/copies.h"
#include "edit/objects/references.h"
#include "model/adoption.h"
#include "model/building/floors.h"
#include "model/prefab.h"
#include "model/region-layers.h"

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

static PienaTile
adopt_tile (Paste *paste, PienaTile tile)
{
  PienaMapChanger changer = piena_edit_get_changer (paste->history);

  return piena_map_adopt_tile (&changer, paste->fragment, tile, paste->tiles);
}

static gboolean
has_layer_of_type (PienaMap *map, double level, PienaLayerType type)
{
  g_autoptr (GPtrArray) layers = piena_map_list_storey_layers (map, level);

  for (guint i = 0; i < layers->len; i++)
    if (piena_layer_get_layer_type (layers->pdata[i]) == type && !piena_layer_is_region (layers->pdata[i]))
      return TRUE;
  return FALSE;
}

/* NULL if it cannot be changed. */
static PienaLayer *
ensure_target (Paste *paste, PienaLayer *layer)
{
  PienaLayer *target = piena_fragment_find_target (paste->fragment, layer, paste->editor);
  PienaLayerType type = piena_layer_get_layer_type (layer);
  double level = piena_fragment_get_target_level (paste->fragment, layer, paste->editor);

  if (target)
    return piena_layer_is_editable (target) ? target : NULL;
  if (type != PIENA_LAYER_OBJECTS && !piena_layer_is_region (layer)
      && !has_layer_of_type (paste->map, level, type))
    return piena_edit_add_target (paste->history, level, type);

  g_autoptr (PienaLayer) added = piena_layer_new_like (layer, 0);
  piena_edit_insert_layer (paste->history, piena_edit_ensure_storey (paste->history, level), -1, added);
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

/* An instance or a room goes whole if the middle of its block is on the map. */
static gboolean
is_on_grid (Paste *paste, const PienaObject *object, PienaCell by)
{
  const PienaObject *owner =
      object->part ? piena_map_get_object (paste->fragment, object->part->owner) : object;
  PienaCell cell = piena_object_get_cell (object);

  if (owner && (owner->instance || owner->building.type != PIENA_BUILDING_NONE))
    {
      PienaArea area = piena_map_get_object_area (paste->fragment, owner);

      cell = PIENA_CELL (area.pie + (area.n_pie - 1) / 2, area.na + (area.n_na - 1) / 2);
    }
  return piena_grid_contains (piena_map_get_grid (paste->map), piena_cell_add (cell, by));
}

/* A part that shows its prefab's element gets that the way that its instance will, and so overrides nothing.
 * 0 for any other object. */
static PienaTile
adopt_part (Paste *paste, const PienaObject *object)
{
  const PienaObject *owner =
      object->part ? piena_map_get_object (paste->fragment, object->part->owner) : NULL;
  const PienaPrefab *prefab =
      owner && owner->instance ? piena_map_get_prefab (paste->map, owner->instance->prefab) : NULL;
  const PienaObject *inner =
      prefab && prefab->map ? piena_map_get_object (prefab->map, object->part->key) : NULL;
  const PienaElement *own = piena_map_get_element (paste->fragment, object->tile);
  const PienaElement *given = inner ? piena_map_get_element (prefab->map, inner->tile) : NULL;

  if (!own || !given || !piena_element_same_art (own, given) || g_strcmp0 (own->name, given->name) != 0)
    return 0;

  g_autoptr (GHashTable) known = g_hash_table_new (NULL, NULL);
  PienaMapChanger changer = piena_edit_get_changer (paste->history);
  return piena_map_adopt_tile (&changer, prefab->map,
                               (inner->tile & ~PIENA_FLIPS) | (object->tile & PIENA_FLIPS), known);
}

static void
collect_objects (Paste *paste, PienaLayer *layer, PienaLayer *target, PienaCell by, GPtrArray *copies)
{
  const GPtrArray *objects = piena_layer_get_objects (layer);
  PienaMapChanger changer = piena_edit_get_changer (paste->history);

  for (guint i = 0; i < objects->len; i++)
    {
      g_autoptr (PienaObject) object = piena_object_copy (objects->pdata[i]);

      object->at = PIENA_SPOT (object->at.pie + by.pie, object->at.na + by.na);
      if (!is_on_grid (paste, objects->pdata[i], by))
        continue;
      object->layer = piena_layer_get_id (target);
      object->tile = adopt_part (paste, object) ?: adopt_tile (paste, object->tile);
      piena_map_adopt_building (&changer, paste->fragment, &object->building, paste->tiles);
      if (object->building.floor && !piena_map_find_floor_layer (paste->map, piena_layer_get_level (target)))
        piena_edit_add_target (paste->history, piena_layer_get_level (target), PIENA_LAYER_TILES);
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

  piena_map_share_prefabs (paste.map, fragment);
  if (piena_levels_equal (piena_editor_get_level (editor), 0))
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

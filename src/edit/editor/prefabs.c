#include "edit/editor/prefabs.h"

#include "edit/cells/mix.h"
#include "edit/cells/region.h"
#include "edit/editor/selection.h"
#include "edit/editor/targets.h"
#include "edit/objects/instances.h"
#include "edit/objects/references.h"
#include "model/covered.h"

#include <glib/gi18n-lib.h>

#define ID(id) GUINT_TO_POINTER (id)

/* What goes into the prefab. */
typedef struct
{
  PienaEditor *editor;
  PienaMap *map;
  const PienaCells *region; /* empty if objects are selected */
  GPtrArray *family;
  GHashTable *members; /* the family, by id */
  PienaArea area;
} Contents;

static void
contents_clear (Contents *contents)
{
  g_ptr_array_unref (contents->family);
  g_hash_table_unref (contents->members);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Contents, contents_clear)

/* An instance goes in whole or not at all. */
static Contents
find_contents (PienaEditor *editor)
{
  piena_history_end_preview (piena_editor_get_history (editor));

  Contents contents = { .editor = editor,
                        .map = piena_editor_get_map (editor),
                        .region = piena_editor_get_cells (editor) };
  g_autoptr (GPtrArray) layers = piena_map_list_layers (contents.map);
  g_autoptr (GArray) ids = g_array_copy ((GArray *) piena_editor_get_objects (editor));

  for (guint i = 0; i < layers->len; i++)
    {
      const GPtrArray *objects = piena_layer_get_objects (layers->pdata[i]);

      for (guint j = 0; j < objects->len && piena_editor_reaches (editor, layers->pdata[i]); j++)
        if (piena_cells_get (contents.region, piena_object_get_cell (objects->pdata[j])))
          g_array_append_val (ids, ((PienaObject *) objects->pdata[j])->id);
    }
  for (guint i = 0; i < ids->len; i++)
    {
      const PienaPart *part = piena_map_get_object (contents.map, g_array_index (ids, guint, i))->part;

      if (part)
        g_array_index (ids, guint, i) = part->owner;
    }
  contents.family = piena_family_new (contents.map, (guint *) ids->data, ids->len);
  contents.members = g_hash_table_new (NULL, NULL);
  for (guint i = 0; i < contents.family->len; i++)
    g_hash_table_insert (contents.members, ID (((PienaObject *) contents.family->pdata[i])->id),
                         contents.family->pdata[i]);
  contents.area = piena_area_union (piena_cells_get_area (contents.region),
                                    piena_family_get_area (contents.map, contents.family));
  return contents;
}

/* The one object of the contents with @name, or NULL. */
static const PienaObject *
find_named (const Contents *contents, const char *name)
{
  const PienaObject *found = NULL;

  for (guint i = 0; i < contents->family->len; i++)
    if (g_strcmp0 (((PienaObject *) contents->family->pdata[i])->name, name) == 0)
      {
        if (found)
          return NULL;
        found = contents->family->pdata[i];
      }
  return found;
}

/* What names something outside stays with the first instance, as an override. */
static PienaReferenceAction
take_along (PienaReference *reference, gpointer data)
{
  const Contents *contents = data;

  if (reference->map)
    return PIENA_REFERENCE_KEEP;
  if (reference->type == PIENA_REFERENCE_NAME)
    return find_named (contents, reference->name) ? PIENA_REFERENCE_KEEP : PIENA_REFERENCE_CLEAR;
  if (reference->type == PIENA_REFERENCE_OBJECT)
    return g_hash_table_contains (contents->members, ID (reference->id)) ? PIENA_REFERENCE_KEEP
                                                                         : PIENA_REFERENCE_CLEAR;
  if (!piena_area_contains (contents->area, reference->cell))
    return PIENA_REFERENCE_CLEAR;
  reference->cell = piena_cell_subtract (reference->cell, PIENA_CELL (contents->area.pie, contents->area.na));
  return PIENA_REFERENCE_CHANGE;
}

static void
keep_objects (const Contents *contents, PienaMap *prefab, PienaLayer *layer)
{
  const PienaVisitor visitor = { PIENA_REFERENCES_TO_OBJECTS | PIENA_REFERENCE_CELL, take_along,
                                 (gpointer) contents };
  const GPtrArray *objects = piena_layer_get_objects (layer);

  for (guint i = objects->len; i-- > 0;)
    {
      const PienaObject *old = objects->pdata[i];

      if (!g_hash_table_contains (contents->members, ID (old->id)))
        {
          piena_setters_in_place.remove_object (prefab, old->id);
          continue;
        }

      PienaObject *object =
          piena_object_rewrite_references (old, prefab, &visitor) ?: piena_object_copy (old);
      object->at = PIENA_SPOT (old->at.pie - contents->area.pie, old->at.na - contents->area.na);
      piena_setters_in_place.set_object (prefab, object);
    }
}

/* Empties the cells of @layer, or the elevation, but for the selected ones if it @keeps those. */
static void
keep_cells (const Contents *contents, PienaCells *cells, gboolean keeps)
{
  g_autoptr (PienaCells) old = piena_cells_copy (cells);
  g_autoptr (GArray) chunks = piena_cells_list_chunks (old), selected = piena_region_list (contents->region);

  for (guint i = 0; i < chunks->len; i++)
    {
      g_autoptr (PienaChunk) none = NULL;

      piena_cells_swap_chunk (cells, piena_chunks_nth (chunks, i), &none);
    }
  for (guint i = 0; keeps && i < selected->len; i++)
    {
      PienaCell cell = g_array_index (selected, PienaCell, i);

      piena_cells_set (cells, piena_cell_subtract (cell, PIENA_CELL (contents->area.pie, contents->area.na)),
                       piena_cells_get (old, cell));
    }
}

/* The map's own members and pictures stay behind, and so do the stamps in its palettes. */
static void
strip_map (PienaMap *prefab)
{
  const PienaGrid *own = piena_map_get_grid (prefab);
  PienaMapInfo blank = { .grid =
                             piena_grid_make (own->cell_width, own->cell_height, PIENA_SHAPE_INFINITE, 0, 0),
                         .background = piena_map_get_info (prefab)->background,
                         .character_scale = piena_map_get_info (prefab)->character_scale,
                         .step_height = piena_map_get_info (prefab)->step_height };
  PienaPalette *palette;

  blank.grid.rise = own->rise;
  piena_setters_in_place.set_map_info (prefab, piena_map_info_copy (&blank));
  for (guint i = 0; (palette = piena_map_get_nth_palette (prefab, i)); i++)
    if (!piena_palette_get_info (palette)->source)
      g_array_set_size (piena_palette_get_info (palette)->stamps, 0);
}

static PienaMap *
make_map (const Contents *contents)
{
  PienaMap *prefab = piena_map_copy (contents->map);
  PienaMapChanger changer = piena_map_changer_in_place (prefab);
  g_autoptr (GPtrArray) layers = piena_map_list_layers (prefab);

  piena_map_lay_cells (&changer, NULL);
  strip_map (prefab);
  keep_cells (contents, piena_map_get_elevation (prefab), FALSE);
  for (guint i = 0; i < layers->len; i++)
    if (piena_layer_get_cells (layers->pdata[i]))
      keep_cells (contents, piena_layer_get_cells (layers->pdata[i]),
                  piena_editor_reaches (contents->editor, layers->pdata[i]));
  for (guint i = 0; i < layers->len; i++)
    {
      PienaLayerInfo *info = piena_layer_get_info (layers->pdata[i]);

      keep_objects (contents, prefab, layers->pdata[i]);
      g_clear_pointer (&info->properties, g_ptr_array_unref);
      info->locked = FALSE;
      if (piena_layer_get_layer_type (layers->pdata[i]) == PIENA_LAYER_IMAGE)
        piena_layer_remove (layers->pdata[i]);
    }
  return prefab;
}

PienaMap *
piena_selection_make_prefab (PienaEditor *editor, PienaCell *origin, GError **error)
{
  g_auto (Contents) contents = find_contents (editor);
  PienaLayer *locked = piena_family_find_lock (contents.map, contents.family);

  if (locked && !piena_layer_check_editable (locked, error))
    return NULL;
  if (piena_cells_count (contents.region) + contents.family->len > PIENA_MAX_PREFAB_SIZE)
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_NO_SPACE,
                   _ ("A prefab can hold up to %d cells and objects."), PIENA_MAX_PREFAB_SIZE);
      return NULL;
    }

  g_autoptr (PienaMap) map = make_map (&contents);
  if (piena_area_is_empty (piena_map_get_area (map)))
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                           _ ("There is nothing in the selection to make a prefab of."));
      return NULL;
    }
  *origin = PIENA_CELL (contents.area.pie, contents.area.na);
  return g_steal_pointer (&map);
}

/* The first instance */

typedef struct
{
  const PienaCells *cells;
  guint32 value;
  guint count;
  GHashTable *counts;
} Tally;

static void
count_neighbours (PienaCell cell, guint32 selected, gpointer data)
{
  Tally *tally = data;
  guint32 value = piena_cells_get (tally->cells, cell);
  guint count = GPOINTER_TO_UINT (g_hash_table_lookup (tally->counts, ID (value))) + 1;

  g_hash_table_insert (tally->counts, ID (value), ID (count));
  if (count > tally->count)
    {
      tally->count = count;
      tally->value = value;
    }
}

static void
add_surroundings (PienaCell cell, guint32 selected, gpointer rim)
{
  piena_region_add_area (rim, PIENA_AREA (cell.pie - 1, cell.na - 1, 3, 3));
}

/* What most cells around @region hold on @layer. That goes beneath the instance, so that moving it leaves no
 * hole in the ground. */
static guint32
find_surrounding (PienaLayer *layer, const PienaCells *region)
{
  g_autoptr (PienaCells) rim = piena_cells_new ();
  g_autoptr (GHashTable) counts = g_hash_table_new (NULL, NULL);
  Tally tally = { .cells = piena_layer_get_cells (layer), .counts = counts };
  guint32 empty;

  piena_cells_foreach (region, add_surroundings, rim);
  piena_region_combine (rim, PIENA_REGION_SUBTRACT, region);
  piena_region_clip (rim, piena_map_get_grid (piena_layer_get_map (layer)));
  piena_cells_foreach (rim, count_neighbours, &tally);
  empty = GPOINTER_TO_UINT (g_hash_table_lookup (counts, NULL));
  return empty > 0 || piena_layer_get_layer_type (layer) != PIENA_LAYER_TILES ? 0 : tally.value;
}

static void
clear_cells (PienaHistory *history, const Contents *contents, PienaLayer *layer)
{
  g_autoptr (GArray) cells = piena_region_list (contents->region);
  guint32 ground = cells->len > 0 ? find_surrounding (layer, contents->region) : 0;

  for (guint i = 0; i < cells->len; i++)
    if (piena_cells_get (piena_layer_get_cells (layer), g_array_index (cells, PienaCell, i)))
      piena_edit_set_cell (history, layer, g_array_index (cells, PienaCell, i), ground);
}

static PienaReferenceAction
name_by_id (PienaReference *reference, gpointer contents)
{
  const PienaObject *named = reference->map ? NULL : find_named (contents, reference->name);

  reference->type = PIENA_REFERENCE_OBJECT;
  reference->id = named ? named->id : 0;
  return named ? PIENA_REFERENCE_CHANGE : PIENA_REFERENCE_KEEP;
}

/* An instance among the contents is nested from now on, and its parts become those of the new one. */
static void
become_part (PienaHistory *history, const Contents *contents, const PienaObject *old, guint owner)
{
  const PienaVisitor visitor = { PIENA_REFERENCE_NAME, name_by_id, (gpointer) contents };
  const PienaObject *parent = g_hash_table_lookup (contents->members, ID (old->parent));

  if (old->instance)
    {
      piena_edit_remove_object (history, old->id);
      return;
    }

  PienaObject *object =
      piena_object_rewrite_references (old, contents->map, &visitor) ?: piena_object_copy (old);
  piena_part_unref (object->part);
  object->part = piena_part_new (&(PienaPart){ .owner = owner, .key = old->id });
  object->parent = parent && !parent->instance ? parent->id : owner;
  piena_edit_set_object (history, object);
}

static PienaObject *
make_instance (PienaPrefab *prefab)
{
  PienaObject *object = piena_object_new ();

  object->instance = piena_prefab_instance_new (prefab->file);
  piena_object_set_block (object, prefab->area);
  return object;
}

guint
piena_selection_replace_by_instance (PienaEditor *editor, PienaPrefab *prefab, PienaCell origin)
{
  PienaHistory *history = piena_editor_get_history (editor);
  g_auto (Contents) contents = find_contents (editor);
  g_autoptr (GPtrArray) layers = piena_map_list_layers (contents.map);
  double level = piena_layers_get_base_level (prefab->layers);
  PienaLayer *things = piena_editor_find_things_at (editor, level);
  PienaObject *owner = make_instance (prefab);

  piena_map_set_prefab (contents.map, prefab);
  piena_history_begin (history, _ ("Make Prefab"));
  piena_edit_lift_derived_cells (history);
  for (guint i = 0; i < layers->len; i++)
    if (piena_layer_get_cells (layers->pdata[i]) && piena_editor_reaches (editor, layers->pdata[i]))
      clear_cells (history, &contents, layers->pdata[i]);
  if (!piena_layer_is_editable (things))
    things = piena_edit_add_target (history, level, PIENA_LAYER_OBJECTS);
  for (guint i = 0; i < prefab->layers->len; i++)
    {
      guint id = piena_layer_get_id (prefab->layers->pdata[i]);

      g_array_append_vals (owner->instance->layers, &(PienaLayerPair){ id, id }, 1);
    }
  owner->at = piena_cell_spot (origin);

  guint id = piena_edit_add_object (history, things, owner);
  for (guint i = 0; i < contents.family->len; i++)
    become_part (history, &contents, contents.family->pdata[i], id);
  piena_history_commit (history);
  piena_editor_select_cells (editor, NULL);
  piena_editor_select_objects (editor, &id, 1);
  return id;
}

PienaMap *
piena_fragment_new_instance (PienaPrefab *prefab, const PienaGrid *grid)
{
  PienaGrid infinite = piena_grid_make (grid->cell_width, grid->cell_height, PIENA_SHAPE_INFINITE, 0, 0);
  PienaMap *fragment = piena_map_new (&infinite);
  PienaLayer *layer = piena_map_add_layer (fragment, NULL, PIENA_LAYER_OBJECTS, _ ("Things"));

  piena_layer_get_info (layer)->sort = PIENA_SORT_DEPTH;
  piena_map_set_prefab (fragment, prefab);
  piena_map_add_object (fragment, layer, make_instance (prefab));
  return fragment;
}

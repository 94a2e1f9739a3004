#include "edit/map/replace.h"

#include "model/equal.h"
#include "model/prefab.h"
#include "model/references.h"

static gboolean
has_same_text (const PienaOrigin *a, const PienaOrigin *b)
{
  return a->text && b->text ? g_bytes_equal (a->text, b->text) : a->text == b->text;
}

void
piena_edit_replace_palette (PienaHistory *history, PienaPalette *palette, PienaPalette *other)
{
  const PienaPaletteInfo *old = piena_palette_get_info (palette), *info = piena_palette_get_info (other);

  if (!piena_palette_info_equal (old, info) || !has_same_text (&old->origin, &info->origin))
    piena_edit_set_palette_info (history, palette, piena_palette_info_copy (info));
  for (guint i = piena_palette_count (palette); i-- > 0;)
    if (!piena_palette_lookup (other, piena_palette_get_nth (palette, i)->id))
      piena_edit_remove_element (history, palette, piena_palette_get_nth (palette, i)->id);
  for (guint i = 0; i < piena_palette_count (other); i++)
    {
      PienaElement *element = piena_palette_get_nth (other, i), *there = piena_palette_get_nth (palette, i);

      if (piena_element_equal (element, there))
        continue;
      if (there && there->id != element->id)
        piena_edit_remove_element (history, palette, element->id);
      piena_edit_insert_element (history, palette, (int) i, g_object_ref (element));
    }
}

/* Fills @slots with the map's slot for each of @other. */
static gboolean
replace_palettes (PienaHistory *history, PienaMap *other, guint *slots)
{
  PienaMap *map = piena_history_get_map (history);

  for (guint i = piena_map_count_palettes (map); i-- > 0;)
    if (!piena_map_find_palette (other, piena_palette_get_key (piena_map_get_nth_palette (map, i))))
      piena_edit_remove_palette (history, piena_map_get_nth_palette (map, i));
  for (guint i = 0; i < piena_map_count_palettes (other); i++)
    {
      PienaPalette *read = piena_map_get_nth_palette (other, i);
      PienaPalette *kept = piena_map_find_palette (map, piena_palette_get_key (read));
      g_autoptr (PienaPalette) palette = kept ? g_object_ref (kept) : piena_palette_copy (read, NULL);

      if (kept)
        piena_edit_replace_palette (history, kept, read);
      if (palette != piena_map_get_nth_palette (map, i))
        {
          if (kept)
            piena_edit_remove_palette (history, kept);
          if (!piena_edit_insert_palette (history, (int) i, palette))
            return FALSE;
        }
      slots[piena_palette_get_slot (read)] = piena_palette_get_slot (palette);
    }
  return TRUE;
}

static PienaReferenceAction
change_slot (PienaReference *reference, gpointer slots)
{
  guint slot = ((guint *) slots)[piena_tile_slot (reference->tile)];

  if (reference->holder.palette || slot == piena_tile_slot (reference->tile))
    return PIENA_REFERENCE_KEEP;
  reference->tile = piena_tile_make (slot, piena_tile_id (reference->tile));
  return slot ? PIENA_REFERENCE_CHANGE : PIENA_REFERENCE_CLEAR;
}

/* Whether both groups hold the same layers in the same places, whatever is in those. */
static gboolean
have_same_tree (PienaLayer *group, PienaLayer *other)
{
  const GPtrArray *a = piena_layer_get_children (group), *b = piena_layer_get_children (other);

  for (guint i = 0; i < MIN (a->len, b->len); i++)
    if (!have_same_tree (a->pdata[i], b->pdata[i]))
      return FALSE;
  return a->len == b->len && piena_layer_get_id (group) == piena_layer_get_id (other)
         && piena_layer_get_layer_type (group) == piena_layer_get_layer_type (other);
}

/* @layer and @other have the same id and type. */
static void
replace_contents (PienaHistory *history, PienaLayer *layer, PienaLayer *other)
{
  const GPtrArray *old = piena_layer_get_objects (layer), *objects = piena_layer_get_objects (other);

  if (!piena_layer_info_equal (piena_layer_get_info (layer), piena_layer_get_info (other)))
    piena_edit_set_layer_info (history, layer, piena_layer_info_copy (piena_layer_get_info (other)));
  if (piena_layer_get_cells (layer))
    piena_edit_set_cells (history, layer, piena_layer_get_cells (other));
  for (guint i = old->len; i-- > 0;)
    if (!piena_map_get_object (piena_layer_get_map (other), ((PienaObject *) old->pdata[i])->id))
      piena_edit_remove_object (history, ((PienaObject *) old->pdata[i])->id);
  for (guint i = 0; i < objects->len; i++)
    {
      PienaObject *object = objects->pdata[i];
      const PienaObject *there = piena_map_get_object (piena_history_get_map (history), object->id);

      if (!piena_object_equal (object, there) || object->order != there->order)
        piena_edit_set_object (history, piena_object_ref (object));
    }
}

/* It may take the layers out of @other. */
static void
replace_layers (PienaHistory *history, PienaMap *other)
{
  PienaMap *map = piena_history_get_map (history);
  const GPtrArray *old = piena_layer_get_children (piena_map_get_root (map));
  const GPtrArray *top = piena_layer_get_children (piena_map_get_root (other));

  if (have_same_tree (piena_map_get_root (map), piena_map_get_root (other)))
    {
      g_autoptr (GPtrArray) layers = piena_map_list_layers (other);

      for (guint i = 0; i < layers->len; i++)
        replace_contents (history, piena_map_get_layer (map, piena_layer_get_id (layers->pdata[i])),
                          layers->pdata[i]);
      return;
    }
  while (old->len > 0)
    piena_edit_remove_layer (history, old->pdata[old->len - 1]);
  while (top->len > 0)
    {
      g_autoptr (PienaLayer) layer = g_object_ref (top->pdata[0]);

      piena_layer_remove (layer);
      piena_edit_insert_layer (history, piena_map_get_root (map), -1, layer);
    }
}

gboolean
piena_edit_replace_map (PienaHistory *history, PienaMap *other)
{
  PienaMap *map = piena_history_get_map (history);
  PienaCounters *counters = piena_map_get_counters (map);
  guint slots[PIENA_MAX_SLOT + 1] = { 0 };

  piena_history_mark_wholesale (history);
  if (!replace_palettes (history, other, slots))
    return FALSE;

  g_autoptr (PienaMap) copy = piena_map_copy (other);
  piena_map_share_prefabs (map, other);
  piena_map_rewrite_references (copy, &(PienaVisitor){ PIENA_REFERENCE_ELEMENT, change_slot, slots }, NULL,
                                NULL);

  const PienaMapInfo *old = piena_map_get_info (map), *info = piena_map_get_info (copy);
  if (!piena_map_info_equal (old, info) || !has_same_text (&old->origin, &info->origin))
    piena_edit_set_map_info (history, piena_map_info_copy (info));
  counters->layer = MAX (counters->layer, piena_map_get_counters (other)->layer);
  counters->object = MAX (counters->object, piena_map_get_counters (other)->object);
  piena_edit_set_cells (history, NULL, piena_map_get_elevation (copy));
  replace_layers (history, copy);
  return TRUE;
}

#include "edit/history/edit.h"

static void
apply (PienaHistory *history, PienaRecordType type, gpointer target, guint id, gpointer state)
{
  piena_history_apply (
      history, (PienaRecord){
                   .type = type, .id = id, .target = target ? g_object_ref (target) : NULL, .state = state });
}

void
piena_edit_set_cell (PienaHistory *history, PienaLayer *layer, PienaCell cell, guint32 value)
{
  PienaMap *map = piena_history_get_map (history);

  if ((value && !piena_grid_contains (piena_map_get_grid (map), cell))
      || piena_cells_get (piena_map_get_cells (map, layer), cell) == value)
    return;
  piena_history_keep_chunk (history, layer, cell);
  piena_map_set_cell (map, layer, cell, value);
}

void
piena_edit_set_chunk (PienaHistory *history, PienaLayer *layer, PienaCell cell, PienaChunk *chunk)
{
  PienaMap *map = piena_history_get_map (history);

  if (piena_area_is_empty (
          piena_chunk_difference (chunk, piena_cells_get_chunk (piena_map_get_cells (map, layer), cell))))
    return;

  g_autoptr (PienaChunk) swapped = piena_chunk_ref (chunk);
  piena_history_keep_chunk (history, layer, cell);
  piena_map_swap_chunk (map, layer, cell, &swapped);
}

void
piena_edit_set_cells (PienaHistory *history, PienaLayer *layer, const PienaCells *cells)
{
  const PienaCells *both[] = { piena_map_get_cells (piena_history_get_map (history), layer), cells };

  for (guint side = 0; side < G_N_ELEMENTS (both); side++)
    {
      g_autoptr (GArray) chunks = piena_cells_list_chunks (both[side]);

      for (guint i = 0; i < chunks->len; i++)
        {
          PienaCell first = { g_array_index (chunks, PienaArea, i).pie,
                              g_array_index (chunks, PienaArea, i).na };

          piena_edit_set_chunk (history, layer, first, piena_cells_get_chunk (cells, first));
        }
    }
}

guint
piena_edit_add_object (PienaHistory *history, PienaLayer *layer, PienaObject *object)
{
  object->id = piena_map_new_object_id (piena_history_get_map (history));
  object->layer = piena_layer_get_id (layer);
  object->order = piena_layer_next_order (layer);
  piena_edit_set_object (history, object);
  return object->id;
}

void
piena_edit_set_object (PienaHistory *history, PienaObject *object)
{
  apply (history, PIENA_RECORD_OBJECT, NULL, object->id, object);
}

void
piena_edit_remove_object (PienaHistory *history, guint id)
{
  if (piena_map_get_object (piena_history_get_map (history), id))
    apply (history, PIENA_RECORD_OBJECT, NULL, id, NULL);
}

void
piena_edit_insert_element (PienaHistory *history, PienaPalette *palette, int position, PienaElement *element)
{
  piena_history_apply (history, (PienaRecord){ .type = PIENA_RECORD_ELEMENT,
                                               .id = element->id,
                                               .target = g_object_ref (palette),
                                               .state = element,
                                               .position = (guint) position });
}

void
piena_edit_set_element (PienaHistory *history, PienaPalette *palette, PienaElement *element)
{
  piena_edit_insert_element (history, palette, -1, element);
}

void
piena_edit_remove_element (PienaHistory *history, PienaPalette *palette, guint id)
{
  if (piena_palette_lookup (palette, id))
    apply (history, PIENA_RECORD_ELEMENT, palette, id, NULL);
}

void
piena_edit_set_map_info (PienaHistory *history, PienaMapInfo *info)
{
  apply (history, PIENA_RECORD_MAP_INFO, NULL, 0, info);
}

void
piena_edit_set_layer_info (PienaHistory *history, PienaLayer *layer, PienaLayerInfo *info)
{
  apply (history, PIENA_RECORD_LAYER_INFO, layer, 0, info);
}

void
piena_edit_set_palette_info (PienaHistory *history, PienaPalette *palette, PienaPaletteInfo *info)
{
  apply (history, PIENA_RECORD_PALETTE_INFO, palette, 0, info);
}

void
piena_edit_insert_layer (PienaHistory *history, PienaLayer *group, int position, PienaLayer *layer)
{
  if (piena_layer_get_parent (layer))
    piena_edit_remove_layer (history, layer);
  apply (history, PIENA_RECORD_LAYER, layer, (guint) position, g_object_ref (group));
}

void
piena_edit_remove_layer (PienaHistory *history, PienaLayer *layer)
{
  apply (history, PIENA_RECORD_LAYER, layer, 0, NULL);
}

gboolean
piena_edit_insert_palette (PienaHistory *history, int position, PienaPalette *palette)
{
  if (!piena_palette_get_slot (palette)
      && piena_map_get_counters (piena_history_get_map (history))->slot == PIENA_MAX_SLOT)
    return FALSE;
  apply (history, PIENA_RECORD_PALETTE, palette, (guint) position, NULL);
  return TRUE;
}

void
piena_edit_remove_palette (PienaHistory *history, PienaPalette *palette)
{
  apply (history, PIENA_RECORD_PALETTE, palette, 0, NULL);
}

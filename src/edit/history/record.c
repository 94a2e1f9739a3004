#include "edit/history/record.h"

static void
swap_layer (PienaRecord *record)
{
  PienaLayer *layer = record->target;

  if (record->state)
    {
      g_autoptr (PienaLayer) group = g_steal_pointer (&record->state);
      piena_layer_insert (group, (int) record->id, layer);
      return;
    }
  record->state = g_object_ref (piena_layer_get_parent (layer));
  record->id = piena_layer_get_position (layer);
  piena_layer_remove (layer);
}

static void
swap_palette (PienaRecord *record, PienaMap *map)
{
  PienaPalette *palette = record->target;

  if (piena_map_get_palette (map, piena_tile_make (piena_palette_get_slot (palette), 0)) == palette)
    record->id = piena_map_remove_palette (map, palette);
  else
    piena_map_insert_palette (map, (int) record->id, palette);
}

static void
swap_in_palette (PienaRecord *record)
{
  guint revision = piena_palette_get_revision (record->target);

  if (record->type == PIENA_RECORD_ELEMENT)
    piena_palette_swap_element (record->target, record->id, (PienaElement **) &record->state,
                                &record->position);
  else
    piena_palette_swap_info (record->target, (PienaPaletteInfo **) &record->state);
  if (record->revision)
    piena_palette_set_revision (record->target, record->revision);
  record->revision = revision;
}

void
piena_record_swap (PienaRecord *record, PienaMap *map)
{
  switch (record->type)
    {
    case PIENA_RECORD_CHUNK:
      piena_map_swap_chunk (map, record->target, record->cell, (PienaChunk **) &record->state);
      break;
    case PIENA_RECORD_OBJECT:
      piena_map_swap_object (map, record->id, (PienaObject **) &record->state);
      break;
    case PIENA_RECORD_ELEMENT:
    case PIENA_RECORD_PALETTE_INFO:
      swap_in_palette (record);
      break;
    case PIENA_RECORD_MAP_INFO:
      piena_map_swap_info (map, (PienaMapInfo **) &record->state);
      break;
    case PIENA_RECORD_LAYER_INFO:
      piena_layer_swap_info (record->target, (PienaLayerInfo **) &record->state);
      break;
    case PIENA_RECORD_LAYER:
      swap_layer (record);
      break;
    case PIENA_RECORD_PALETTE:
      swap_palette (record, map);
      break;
    }
}

void
piena_record_clear (gpointer data)
{
  static const GDestroyNotify free_state[] = {
    [PIENA_RECORD_CHUNK] = (GDestroyNotify) piena_chunk_unref,
    [PIENA_RECORD_OBJECT] = (GDestroyNotify) piena_object_unref,
    [PIENA_RECORD_ELEMENT] = g_object_unref,
    [PIENA_RECORD_MAP_INFO] = (GDestroyNotify) piena_map_info_free,
    [PIENA_RECORD_LAYER_INFO] = (GDestroyNotify) piena_layer_info_free,
    [PIENA_RECORD_PALETTE_INFO] = (GDestroyNotify) piena_palette_info_free,
    [PIENA_RECORD_LAYER] = g_object_unref,
  };
  PienaRecord *record = data;

  if (record->state)
    free_state[record->type](record->state);
  g_clear_object (&record->target);
}

static gsize
layer_size (PienaLayer *layer)
{
  const GPtrArray *children = piena_layer_get_children (layer);
  gsize size = piena_layer_get_objects (layer)->len * sizeof (PienaObject);

  if (piena_layer_get_cells (layer))
    {
      g_autoptr (GArray) chunks = piena_cells_list_chunks (piena_layer_get_cells (layer));
      size += chunks->len * sizeof (PienaChunk);
    }
  for (guint i = 0; i < children->len; i++)
    size += layer_size (children->pdata[i]);
  return size;
}

gsize
piena_record_get_size (const PienaRecord *record)
{
  switch (record->type)
    {
    case PIENA_RECORD_CHUNK:
      return sizeof *record + sizeof (PienaChunk);
    case PIENA_RECORD_LAYER:
      return sizeof *record + layer_size (record->target);
    case PIENA_RECORD_PALETTE:
      return sizeof *record + piena_palette_count (record->target) * sizeof (PienaElement);
    default:
      return sizeof *record + sizeof (PienaElement);
    }
}

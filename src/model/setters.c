#include "model/setters.h"

static void
put_map_info (gpointer map, PienaMapInfo *info)
{
  piena_map_swap_info (map, &info);
  piena_map_info_free (info);
}

static void
put_layer_info (gpointer map, PienaLayer *layer, PienaLayerInfo *info)
{
  piena_layer_swap_info (layer, &info);
  piena_layer_info_free (info);
}

static void
put_chunk (gpointer map, PienaLayer *layer, PienaCell cell, PienaChunk *chunk)
{
  piena_map_swap_chunk (map, layer, cell, &chunk);
  piena_chunk_unref (chunk);
}

static void
put_object (gpointer map, PienaObject *object)
{
  piena_map_swap_object (map, object->id, &object);
  piena_object_unref (object);
}

static void
put_palette_info (gpointer map, PienaPalette *palette, PienaPaletteInfo *info)
{
  piena_palette_swap_info (palette, &info);
  piena_palette_info_free (info);
}

static void
put_element (gpointer map, PienaPalette *palette, PienaElement *element)
{
  piena_palette_put (palette, element);
}

static void
remove_object (gpointer map, guint id)
{
  g_autoptr (PienaObject) removed = NULL;

  piena_map_swap_object (map, id, &removed);
}

static void
insert_layer (gpointer map, PienaLayer *group, int position, PienaLayer *layer)
{
  piena_layer_insert (group, position, layer);
}

static void
add_palette (gpointer map, PienaPalette *palette)
{
  piena_map_insert_palette (map, -1, palette);
}

const PienaMapSetters piena_setters_in_place = { put_map_info,  put_layer_info,   put_chunk,
                                                 put_object,    put_palette_info, put_element,
                                                 remove_object, insert_layer,     add_palette };

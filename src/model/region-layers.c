#include "model/region-layers.h"

#include "model/storeys.h"

#define OPAQUE 0xff000000u

/* They differ in lightness too, for those who cannot tell the hues apart. */
static const guint32 kind_colours[] = { 0x2f9e6e, 0x8c5a2b, 0xf0e442, 0xf5c98a, 0x0060b0, 0xd55e00,
                                        0x56b4e9, 0x5a2a82, 0xe69f00, 0xcc79a7, 0x30343a, 0xeeeeee };
static const guint32 region_colours[] = { 0xe040c0, 0x20d0e0, 0xff8020, 0x9060ff, 0xb0f030, 0xff4050 };

gboolean
piena_layer_is_region (PienaLayer *layer)
{
  return layer && piena_layer_get_layer_type (layer) == PIENA_LAYER_WALK
         && piena_layer_get_info (layer)->region.enabled;
}

gboolean
piena_layer_paints_passability (PienaLayer *layer)
{
  return layer && piena_layer_get_layer_type (layer) == PIENA_LAYER_WALK && !piena_layer_is_region (layer);
}

GPtrArray *
piena_map_list_regions (PienaMap *map)
{
  GPtrArray *layers = piena_map_list_layers (map);

  for (guint i = layers->len; i-- > 0;)
    if (!piena_layer_is_region (layers->pdata[i]))
      g_ptr_array_remove_index (layers, i);
  return layers;
}

gboolean
piena_region_layer_holds (PienaLayer *layer, PienaCell cell, double level)
{
  return piena_cells_get (piena_layer_get_cells (layer), cell) && piena_layer_is_on_storey (layer, level);
}

int
piena_region_layers_get_number (const GPtrArray *regions, PienaCell cell)
{
  for (guint i = regions->len; i-- > 0;)
    {
      int number = piena_layer_get_info (regions->pdata[i])->region.number;

      if (number && piena_region_layer_holds (regions->pdata[i], cell, 0))
        return number;
    }
  return 0;
}

guint32
piena_kind_get_colour (const char *kind)
{
  static const char *const usual[] = { "grass",  "dirt", "road", "sand",  "water", "building",
                                       "bridge", "tree", "prop", "plant", "wall" };

  for (guint i = 0; i < G_N_ELEMENTS (usual); i++)
    if (g_str_equal (kind, usual[i]))
      return OPAQUE | kind_colours[i];
  return OPAQUE | kind_colours[g_str_hash (kind) % G_N_ELEMENTS (kind_colours)];
}

PienaLayer *
piena_region_layer_new (PienaMap *map, const char *name, const char *kind)
{
  g_autoptr (GPtrArray) others = piena_map_list_regions (map);
  PienaLayer *layer = piena_layer_new (PIENA_LAYER_WALK, 0, name);
  PienaRegionInfo *region = &piena_layer_get_info (layer)->region;
  guint uses[G_N_ELEMENTS (region_colours)] = { 0 }, rarest = 0;

  for (guint i = 0; i < others->len; i++)
    {
      const PienaRegionInfo *other = &piena_layer_get_info (others->pdata[i])->region;

      region->number = MAX (region->number, other->number);
      for (guint j = 0; j < G_N_ELEMENTS (uses); j++)
        uses[j] += other->colour == (OPAQUE | region_colours[j]);
    }
  for (guint j = 0; j < G_N_ELEMENTS (uses); j++)
    rarest = uses[j] < uses[rarest] ? j : rarest;

  region->enabled = TRUE;
  region->kind = g_strdup (kind);
  region->number = MIN (region->number + 1, PIENA_MAX_REGION_NUMBER);
  region->colour = kind ? piena_kind_get_colour (kind) : OPAQUE | region_colours[rarest];
  return layer;
}

PienaLayer *
piena_layer_new_like (PienaLayer *layer, guint id)
{
  const PienaLayerInfo *original = piena_layer_get_info (layer);
  PienaLayer *like = piena_layer_new (piena_layer_get_layer_type (layer), id, original->name);
  PienaLayerInfo *info = piena_layer_get_info (like);

  info->sort = original->sort;
  info->region = original->region;
  info->region.kind = g_strdup (original->region.kind);
  return like;
}

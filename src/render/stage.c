#include "render/stage.h"

#define DIMMED_OPACITY 0.35

void
piena_stage_init (PienaStage *stage, PienaMap *map)
{
  *stage = (PienaStage){
    .map = g_object_ref (map),
    .grid = piena_map_get_grid (map),
    .indexed = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) piena_stratum_free),
    .strata = g_ptr_array_new (),
  };
}

void
piena_stage_forget (PienaStage *stage)
{
  g_ptr_array_set_size (stage->strata, 0);
  g_hash_table_remove_all (stage->indexed);
  g_clear_pointer (&stage->artworks, piena_artworks_free);
  g_clear_pointer (&stage->relief, piena_relief_free);
}

void
piena_stage_clear (PienaStage *stage)
{
  piena_stage_forget (stage);
  g_ptr_array_unref (stage->strata);
  g_hash_table_unref (stage->indexed);
  g_object_unref (stage->map);
}

static cairo_operator_t
find_operator (const char *blend)
{
  static const struct
  {
    const char *name;
    cairo_operator_t op;
  } modes[] = {
    { "add", CAIRO_OPERATOR_ADD },
    { "multiply", CAIRO_OPERATOR_MULTIPLY },
    { "screen", CAIRO_OPERATOR_SCREEN },
    { "overlay", CAIRO_OPERATOR_OVERLAY },
    { "darken", CAIRO_OPERATOR_DARKEN },
    { "lighten", CAIRO_OPERATOR_LIGHTEN },
    { "color-dodge", CAIRO_OPERATOR_COLOR_DODGE },
    { "color-burn", CAIRO_OPERATOR_COLOR_BURN },
    { "hard-light", CAIRO_OPERATOR_HARD_LIGHT },
    { "soft-light", CAIRO_OPERATOR_SOFT_LIGHT },
    { "difference", CAIRO_OPERATOR_DIFFERENCE },
    { "exclusion", CAIRO_OPERATOR_EXCLUSION },
  };

  for (guint i = 0; i < G_N_ELEMENTS (modes); i++)
    if (g_strcmp0 (blend, modes[i].name) == 0)
      return modes[i].op;
  return CAIRO_OPERATOR_OVER;
}

static gboolean
is_dimmed (const PienaStage *stage, PienaLayer *layer)
{
  PienaLayer *focus = piena_map_get_layer (stage->map, stage->look.focus_layer);

  while (layer && layer != focus)
    layer = piena_layer_get_parent (layer);
  return focus && !layer;
}

static void
add_stratum (PienaStage *stage, PienaLayer *layer, PienaLayerEffect effect)
{
  const PienaLayerInfo *info = piena_layer_get_info (layer);
  gpointer key = GUINT_TO_POINTER (piena_layer_get_id (layer));
  PienaStratum *stratum = g_hash_table_lookup (stage->indexed, key);
  double opacity = CLAMP (effect.opacity, 0, 1) * (is_dimmed (stage, layer) ? DIMMED_OPACITY : 1);

  if (!stratum || stratum->layer != layer || stratum->type == PIENA_LAYER_IMAGE
      || stratum->offset.x != effect.offset.x || stratum->offset.y != effect.offset.y)
    g_hash_table_insert (stage->indexed, key,
                         stratum = piena_stratum_new (layer, stage->artworks, stage->relief));

  stratum->sort = stratum->type == PIENA_LAYER_IMAGE ? PIENA_SORT_PLAIN : info->sort;
  stratum->position = stage->strata->len;
  stratum->tint =
      piena_pixel_scale (piena_pixel_premultiply (effect.tint ?: PIENA_WHITE), lround (opacity * 255));
  stratum->blend = find_operator (info->blend);
  g_ptr_array_add (stage->strata, stratum);
}

static void
list_strata (PienaStage *stage)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (stage->map);

  for (guint i = 0; i < layers->len; i++)
    {
      PienaLayerType type = piena_layer_get_layer_type (layers->pdata[i]);
      PienaLayerEffect effect = piena_layer_get_effect (layers->pdata[i]);

      if (effect.visible && type != PIENA_LAYER_GROUP && type != PIENA_LAYER_WALK)
        add_stratum (stage, layers->pdata[i], effect);
    }

  guint count = stage->strata->len, at = 0;
  while (at < count && piena_stage_get_stratum (stage, at)->type != PIENA_LAYER_TILES)
    at++;
  stage->first_tiles = at;

  for (at = count; at > 0 && piena_stage_get_stratum (stage, at - 1)->sort != PIENA_SORT_DEPTH;)
    at--;
  stage->cast_start = stage->cast_end = at ?: count;
  while (at > 0 && piena_stage_get_stratum (stage, at - 1)->sort == PIENA_SORT_DEPTH)
    stage->cast_start = --at;
}

void
piena_stage_update (PienaStage *stage, PienaArt *art, gint64 time)
{
  if (!stage->artworks)
    {
      stage->artworks = piena_artworks_new (stage->map, art, time);
      stage->relief = piena_relief_new (stage->map);
    }
  stage->relief->ceiling = stage->look.cutaway ? stage->look.cutaway_level : G_MAXINT;
  if (stage->strata->len == 0)
    list_strata (stage);
  for (guint i = 0; i < stage->strata->len; i++)
    piena_stratum_refresh (stage->strata->pdata[i]);
}

const PienaStratum *
piena_stage_find_ground (const PienaStage *stage, PienaCell cell)
{
  for (guint i = stage->first_tiles; i < stage->strata->len; i++)
    {
      const PienaStratum *stratum = stage->strata->pdata[i];

      if (stratum->type == PIENA_LAYER_TILES
          && piena_cells_get (piena_layer_get_cells (stratum->layer), cell))
        return stratum;
    }
  return NULL;
}

gboolean
piena_stage_cuts_away (const PienaStage *stage, const PienaObject *object)
{
  return stage->look.cutaway && piena_map_get_object_level (stage->map, object) > stage->look.cutaway_level;
}

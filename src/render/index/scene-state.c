#include "render/index/scene-state.h"

#define DIMMED_OPACITY 0.35

void
piena_scene_state_init (PienaSceneState *scene_state, PienaMap *map)
{
  *scene_state = (PienaSceneState){
    .map = g_object_ref (map),
    .grid = piena_map_get_grid (map),
    .indexed = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) piena_scene_layer_free),
    .scene_layers = g_ptr_array_new (),
  };
}

void
piena_scene_state_forget (PienaSceneState *scene_state)
{
  g_ptr_array_set_size (scene_state->scene_layers, 0);
  g_hash_table_remove_all (scene_state->indexed);
  g_clear_pointer (&scene_state->tile_arts, piena_tile_arts_free);
  g_clear_pointer (&scene_state->heights, piena_heights_free);
}

void
piena_scene_state_clear (PienaSceneState *scene_state)
{
  piena_scene_state_forget (scene_state);
  g_ptr_array_unref (scene_state->scene_layers);
  g_hash_table_unref (scene_state->indexed);
  g_object_unref (scene_state->map);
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
is_dimmed (const PienaSceneState *scene_state, PienaLayer *layer)
{
  PienaLayer *focus = piena_map_get_layer (scene_state->map, scene_state->look.focus_layer);

  while (layer && layer != focus)
    layer = piena_layer_get_parent (layer);
  return focus && !layer;
}

static void
add_scene_layer (PienaSceneState *scene_state, PienaLayer *layer, PienaLayerEffect effect)
{
  const PienaLayerInfo *info = piena_layer_get_info (layer);
  gpointer key = GUINT_TO_POINTER (piena_layer_get_id (layer));
  PienaSceneLayer *scene_layer = g_hash_table_lookup (scene_state->indexed, key);
  double opacity = CLAMP (effect.opacity, 0, 1) * (is_dimmed (scene_state, layer) ? DIMMED_OPACITY : 1);

  if (!scene_layer || scene_layer->layer != layer || scene_layer->type == PIENA_LAYER_IMAGE
      || scene_layer->offset.x != effect.offset.x || scene_layer->offset.y != effect.offset.y)
    g_hash_table_insert (scene_state->indexed, key,
                         scene_layer =
                             piena_scene_layer_new (layer, scene_state->tile_arts, scene_state->heights));

  scene_layer->sort = scene_layer->type == PIENA_LAYER_IMAGE ? PIENA_SORT_PLAIN : info->sort;
  scene_layer->position = scene_state->scene_layers->len;
  scene_layer->tint =
      piena_pixel_scale (piena_pixel_premultiply (effect.tint ?: PIENA_WHITE), lround (opacity * 255));
  scene_layer->blend = find_operator (info->blend);
  g_ptr_array_add (scene_state->scene_layers, scene_layer);
}

static void
list_scene_layers (PienaSceneState *scene_state)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (scene_state->map);

  for (guint i = 0; i < layers->len; i++)
    {
      PienaLayerType type = piena_layer_get_layer_type (layers->pdata[i]);
      PienaLayerEffect effect = piena_layer_get_effect (layers->pdata[i]);

      if (effect.visible && type != PIENA_LAYER_GROUP && type != PIENA_LAYER_WALK)
        add_scene_layer (scene_state, layers->pdata[i], effect);
    }

  guint count = scene_state->scene_layers->len, at = 0;
  while (at < count && piena_scene_state_get_scene_layer (scene_state, at)->type != PIENA_LAYER_TILES)
    at++;
  scene_state->first_tiles = at;

  for (at = count;
       at > 0 && piena_scene_state_get_scene_layer (scene_state, at - 1)->sort != PIENA_SORT_DEPTH;)
    at--;
  scene_state->cast_start = scene_state->cast_end = at ?: count;
  while (at > 0 && piena_scene_state_get_scene_layer (scene_state, at - 1)->sort == PIENA_SORT_DEPTH)
    scene_state->cast_start = --at;
}

void
piena_scene_state_update (PienaSceneState *scene_state, PienaArt *art, gint64 time)
{
  if (!scene_state->tile_arts)
    {
      scene_state->tile_arts = piena_tile_arts_new (scene_state->map, art, time);
      scene_state->heights = piena_heights_new (scene_state->map);
    }
  scene_state->heights->ceiling = scene_state->look.cutaway ? scene_state->look.cutaway_level : G_MAXINT;
  if (scene_state->scene_layers->len == 0)
    list_scene_layers (scene_state);
  for (guint i = 0; i < scene_state->scene_layers->len; i++)
    piena_scene_layer_refresh (scene_state->scene_layers->pdata[i]);
}

const PienaSceneLayer *
piena_scene_state_find_ground (const PienaSceneState *scene_state, PienaCell cell)
{
  for (guint i = scene_state->first_tiles; i < scene_state->scene_layers->len; i++)
    {
      const PienaSceneLayer *scene_layer = scene_state->scene_layers->pdata[i];

      if (scene_layer->type == PIENA_LAYER_TILES
          && piena_cells_get (piena_layer_get_cells (scene_layer->layer), cell))
        return scene_layer;
    }
  return NULL;
}

gboolean
piena_scene_state_cuts_away (const PienaSceneState *scene_state, const PienaObject *object)
{
  return scene_state->look.cutaway
         && piena_map_get_object_level (scene_state->map, object) > scene_state->look.cutaway_level;
}

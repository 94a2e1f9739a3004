#include "render/index/scene-state.h"

#define DIMMED_OPACITY 0.35

void
piena_scene_state_init (PienaSceneState *state, PienaMap *map)
{
  *state = (PienaSceneState){
    .map = g_object_ref (map),
    .grid = piena_map_get_grid (map),
    .indexed = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) piena_scene_layer_free),
    .layers = g_ptr_array_new (),
  };
}

void
piena_scene_state_forget (PienaSceneState *state)
{
  g_ptr_array_set_size (state->layers, 0);
  g_hash_table_remove_all (state->indexed);
  g_clear_pointer (&state->tile_arts, piena_tile_art_table_free);
  g_clear_pointer (&state->heights, piena_heights_free);
}

void
piena_scene_state_clear (PienaSceneState *state)
{
  piena_scene_state_forget (state);
  g_ptr_array_unref (state->layers);
  g_hash_table_unref (state->indexed);
  g_object_unref (state->map);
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
is_dimmed (const PienaSceneState *state, PienaLayer *layer)
{
  PienaLayer *focus = piena_map_get_layer (state->map, state->display.focus_layer);

  while (layer && layer != focus)
    layer = piena_layer_get_parent (layer);
  return focus && !layer;
}

static void
add_scene_layer (PienaSceneState *state, PienaLayer *layer, PienaLayerEffect effect)
{
  const PienaLayerInfo *info = piena_layer_get_info (layer);
  gpointer key = GUINT_TO_POINTER (piena_layer_get_id (layer));
  PienaSceneLayer *scene_layer = g_hash_table_lookup (state->indexed, key);
  double opacity = CLAMP (effect.opacity, 0, 1) * (is_dimmed (state, layer) ? DIMMED_OPACITY : 1);

  if (!scene_layer || scene_layer->layer != layer || scene_layer->type == PIENA_LAYER_IMAGE
      || scene_layer->offset.x != effect.offset.x || scene_layer->offset.y != effect.offset.y)
    g_hash_table_insert (state->indexed, key,
                         scene_layer = piena_scene_layer_new (layer, state->tile_arts, state->heights));

  scene_layer->sort = scene_layer->type == PIENA_LAYER_IMAGE ? PIENA_SORT_PLAIN : info->sort;
  scene_layer->position = state->layers->len;
  scene_layer->tint =
      piena_pixel_scale (piena_pixel_premultiply (effect.tint ?: PIENA_WHITE), lround (opacity * 255));
  scene_layer->blend = find_operator (info->blend);
  g_ptr_array_add (state->layers, scene_layer);
}

static void
list_scene_layers (PienaSceneState *state)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (state->map);

  for (guint i = 0; i < layers->len; i++)
    {
      PienaLayerType type = piena_layer_get_layer_type (layers->pdata[i]);
      PienaLayerEffect effect = piena_layer_get_effect (layers->pdata[i]);

      if (effect.visible && type != PIENA_LAYER_GROUP && type != PIENA_LAYER_WALK)
        add_scene_layer (state, layers->pdata[i], effect);
    }

  guint count = state->layers->len, at = 0;
  while (at < count && piena_scene_state_get_layer (state, at)->type != PIENA_LAYER_TILES)
    at++;
  state->first_tiles = at;

  for (at = count; at > 0 && piena_scene_state_get_layer (state, at - 1)->sort != PIENA_SORT_DEPTH;)
    at--;
  state->actors_start = state->actors_end = at ?: count;
  while (at > 0 && piena_scene_state_get_layer (state, at - 1)->sort == PIENA_SORT_DEPTH)
    state->actors_start = --at;
}

void
piena_scene_state_update (PienaSceneState *state, PienaArt *art, gint64 time)
{
  if (!state->tile_arts)
    {
      state->tile_arts = piena_tile_art_table_new (state->map, art, time);
      state->heights = piena_heights_new (state->map);
    }
  state->heights->ceiling = state->display.cutaway ? state->display.cutaway_level : G_MAXINT;
  if (state->layers->len == 0)
    list_scene_layers (state);
  for (guint i = 0; i < state->layers->len; i++)
    piena_scene_layer_refresh (state->layers->pdata[i]);
}

const PienaSceneLayer *
piena_scene_state_find_ground (const PienaSceneState *state, PienaCell cell)
{
  for (guint i = state->first_tiles; i < state->layers->len; i++)
    {
      const PienaSceneLayer *scene_layer = state->layers->pdata[i];

      if (scene_layer->type == PIENA_LAYER_TILES
          && piena_cells_get (piena_layer_get_cells (scene_layer->layer), cell))
        return scene_layer;
    }
  return NULL;
}

static gboolean
is_cut_away (const PienaSceneState *state, const PienaObject *object)
{
  return state->display.cutaway
         && piena_map_get_object_level (state->map, object) > state->display.cutaway_level;
}

static void
collect_shape (const PienaIndexedObject *entry, gpointer found)
{
  if (!entry->tile_art)
    g_ptr_array_add (found, entry->object);
}

static int
compare_order (gconstpointer first, gconstpointer second)
{
  gint64 a = (*(PienaObject *const *) first)->order, b = (*(PienaObject *const *) second)->order;

  return (a > b) - (a < b);
}

GPtrArray *
piena_scene_state_find_shapes (const PienaSceneState *state, const PienaSceneLayer *scene_layer,
                               PienaRect rect)
{
  GPtrArray *found = g_ptr_array_new ();

  if (scene_layer->n_shapes > 0)
    piena_scene_layer_foreach_in_rect (scene_layer, rect, collect_shape, found);
  for (guint i = found->len; i-- > 0;)
    if (is_cut_away (state, found->pdata[i]))
      g_ptr_array_remove_index_fast (found, i);
  g_ptr_array_sort (found, compare_order);
  return found;
}

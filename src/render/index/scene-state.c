#include "render/index/scene-state.h"

#include "model/storeys.h"

#define DIMMED_OPACITY 0.35

/* The light, of 255, on the storeys below the current one. */
#define LOWER_STOREY_LIGHT 150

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
  piena_interior_unref (state->display.interior);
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

static gboolean
is_above (double level, double storey)
{
  return level > storey && !piena_levels_equal (level, storey);
}

static gboolean
is_hidden (const PienaSceneState *state, double level)
{
  const PienaInterior *interior = state->display.interior;

  return (state->display.hides_above && is_above (level, state->display.storey))
         || (interior && interior->floor < 0 && !is_above (MIN (interior->ceiling, 0), level));
}

static void
add_scene_layer (PienaSceneState *state, PienaLayer *layer, PienaLayerEffect effect)
{
  const PienaLayerInfo *info = piena_layer_get_info (layer);
  gpointer key = GUINT_TO_POINTER (piena_layer_get_id (layer));
  PienaSceneLayer *scene_layer = g_hash_table_lookup (state->indexed, key);
  double opacity = CLAMP (effect.opacity, 0, 1) * (is_dimmed (state, layer) ? DIMMED_OPACITY : 1);

  if (!scene_layer || scene_layer->layer != layer || scene_layer->type == PIENA_LAYER_IMAGE
      || scene_layer->offset.x != effect.offset.x || scene_layer->offset.y != effect.offset.y
      || scene_layer->level != effect.level)
    g_hash_table_insert (state->indexed, key,
                         scene_layer = piena_scene_layer_new (layer, state->tile_arts, state->heights));

  scene_layer->sort = scene_layer->type == PIENA_LAYER_IMAGE ? PIENA_SORT_PLAIN : info->sort;
  scene_layer->tint =
      piena_pixel_scale (piena_pixel_premultiply (effect.tint ?: PIENA_WHITE), lround (opacity * 255));
  if (is_above (state->display.storey, effect.level))
    scene_layer->tint = piena_pixel_darken (scene_layer->tint, LOWER_STOREY_LIGHT);
  scene_layer->blend = find_operator (info->blend);
  g_ptr_array_add (state->layers, scene_layer);
}

/* The position after the topmost layer on the ground that is sorted by depth; 0 if there is none. */
static guint
find_ground_run_end (const PienaSceneState *state)
{
  guint at = state->layers->len;

  while (at > 0
         && (piena_scene_state_get_layer (state, at - 1)->sort != PIENA_SORT_DEPTH
             || piena_scene_state_get_layer (state, at - 1)->level != 0))
    at--;
  return at;
}

static gboolean
sorts_by_depth (gconstpointer scene_layer, gconstpointer unused)
{
  return ((const PienaSceneLayer *) scene_layer)->sort == PIENA_SORT_DEPTH;
}

/* Storeys can only cover each other rightly in one run of layers sorted by depth. So in a map that has such a
 * run, every layer with a level joins it, wherever it is in the list. */
static void
gather_storeys (PienaSceneState *state)
{
  g_autoptr (GPtrArray) storeys = g_ptr_array_new ();

  if (!g_ptr_array_find_with_equal_func (state->layers, NULL, sorts_by_depth, NULL))
    return;
  for (guint i = state->layers->len; i-- > 0;)
    if (piena_scene_state_get_layer (state, i)->level != 0)
      g_ptr_array_add (storeys, g_ptr_array_steal_index (state->layers, i));

  guint end = find_ground_run_end (state) ?: state->layers->len;
  for (guint i = 0; i < storeys->len; i++)
    {
      ((PienaSceneLayer *) storeys->pdata[i])->sort = PIENA_SORT_DEPTH;
      g_ptr_array_insert (state->layers, (int) end, storeys->pdata[i]);
    }
}

static gboolean
is_ground_tiles (const PienaSceneLayer *scene_layer)
{
  return scene_layer->type == PIENA_LAYER_TILES && scene_layer->level == 0;
}

static void
list_scene_layers (PienaSceneState *state)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (state->map);

  for (guint i = 0; i < layers->len; i++)
    {
      PienaLayerType type = piena_layer_get_layer_type (layers->pdata[i]);
      PienaLayerEffect effect = piena_layer_get_effect (layers->pdata[i]);

      if (effect.visible && type != PIENA_LAYER_GROUP && type != PIENA_LAYER_WALK
          && !is_hidden (state, effect.level))
        add_scene_layer (state, layers->pdata[i], effect);
    }
  gather_storeys (state);

  guint count = state->layers->len, at = 0;
  state->deepest = 0;
  for (guint i = 0; i < count; i++)
    {
      piena_scene_state_get_layer (state, i)->position = i;
      if (piena_scene_state_get_layer (state, i)->type == PIENA_LAYER_OBJECTS)
        piena_scene_layer_set_paintings (state->layers->pdata[i], state->layers, i);
      state->deepest = MIN (state->deepest, piena_round_down (piena_scene_state_get_layer (state, i)->level));
    }
  while (at < count && !is_ground_tiles (state->layers->pdata[at]))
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

      if (is_ground_tiles (scene_layer) && piena_cells_get (piena_layer_get_cells (scene_layer->layer), cell))
        return scene_layer;
    }
  return NULL;
}

static void
unite_box (const PienaIndexedObject *entry, gpointer rect)
{
  *(PienaRect *) rect = piena_rect_union (*(PienaRect *) rect, entry->box);
}

PienaRect
piena_scene_state_get_reach (const PienaSceneState *state, PienaArea area)
{
  PienaRect rect = { 0 };

  for (guint i = 0; i < state->layers->len; i++)
    {
      const PienaSceneLayer *scene_layer = state->layers->pdata[i];
      PienaArea near = piena_area_grow (area, scene_layer->reach);

      if (scene_layer->type == PIENA_LAYER_TILES)
        rect = piena_rect_union (
            rect,
            piena_scene_layer_get_reach (scene_layer, near, piena_heights_get_levels (state->heights, near)));
      else if (scene_layer->type == PIENA_LAYER_OBJECTS)
        piena_scene_layer_foreach_in_area (scene_layer, near, unite_box, &rect);
    }
  return rect;
}

gboolean
piena_scene_state_hides_object (const PienaSceneState *state, const PienaSceneLayer *scene_layer,
                                const PienaObject *object)
{
  const PienaDisplayOptions *display = &state->display;

  if (display->cutaway && piena_map_get_object_level (state->map, object) > display->cutaway_level)
    return TRUE;
  if (!display->interior)
    return FALSE;

  PienaCell cell = piena_object_get_cell (object);
  PienaCell footprint =
      piena_element_get_footprint (piena_map_get_element (state->map, object->tile), object->tile);
  return piena_interior_hides (display->interior, PIENA_AREA (cell.pie, cell.na, footprint.pie, footprint.na),
                               scene_layer->level + object->z);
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
    if (piena_scene_state_hides_object (state, scene_layer, found->pdata[i]))
      g_ptr_array_remove_index_fast (found, i);
  g_ptr_array_sort (found, compare_order);
  return found;
}

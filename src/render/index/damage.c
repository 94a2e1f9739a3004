#include "render/index/damage.h"

/* Past these counts it is quicker to start afresh when next drawing than to follow each change. */
#define MANY_AREAS 256
#define MANY_OBJECTS 1024

typedef struct
{
  PienaSceneState *state;
  GArray *damage; /* NULL once everything is damaged */
} Update;

static void
add_damage (const Update *update, PienaRect rect)
{
  if (update->damage && !piena_rect_is_empty (rect))
    g_array_append_val (update->damage, rect);
}

static gboolean
is_shown (const PienaSceneState *state, const PienaSceneLayer *scene_layer)
{
  return scene_layer->position < state->layers->len
         && state->layers->pdata[scene_layer->position] == scene_layer;
}

static PienaSceneLayer *
find_scene_layer (const PienaSceneState *state, guint layer)
{
  return g_hash_table_lookup (state->indexed, GUINT_TO_POINTER (layer));
}

/* Objects */

static void
damage_if_raised (const PienaIndexedObject *entry, gpointer update)
{
  if (entry->object->z > 0)
    add_damage (update, entry->box);
}

/* What stands on an object that is off the lattice is cut along that object's cells. */
static void
damage_load (Update *update, const PienaObject *object)
{
  const PienaSceneState *state = update->state;

  if (!piena_object_is_off_lattice (object))
    return;

  PienaArea area =
      piena_object_get_area (object, piena_map_get_element (state->map, object->tile), state->grid);
  for (guint i = 0; i < state->layers->len; i++)
    {
      const PienaSceneLayer *scene_layer = state->layers->pdata[i];

      if (scene_layer->type == PIENA_LAYER_OBJECTS && scene_layer->sort == PIENA_SORT_DEPTH)
        piena_scene_layer_foreach_in_area (scene_layer, piena_area_grow (area, scene_layer->reach),
                                           damage_if_raised, update);
    }
}

/* It may be called again for the same object, as a scene layer may have been made after the change. */
static void
follow_object (Update *update, PienaObject *object)
{
  PienaSceneLayer *scene_layer = object ? find_scene_layer (update->state, object->layer) : NULL;

  if (!scene_layer || scene_layer->type != PIENA_LAYER_OBJECTS)
    return;

  PienaObject *now = piena_map_get_object (update->state->map, object->id);
  PienaRect before = piena_scene_layer_remove_object (scene_layer, object), after = { 0 };
  if (now && now->layer == object->layer)
    {
      before = piena_rect_union (before, piena_scene_layer_remove_object (scene_layer, now));
      after = piena_scene_layer_add_object (scene_layer, now);
    }
  if (!is_shown (update->state, scene_layer))
    return;
  add_damage (update, before);
  add_damage (update, after);
  damage_load (update, object);
}

static void
collect_object (const PienaIndexedObject *entry, gpointer objects)
{
  g_ptr_array_add (objects, piena_object_ref (entry->object));
}

static void
follow_objects_on (Update *update, const PienaSceneLayer *scene_layer, PienaArea area)
{
  g_autoptr (GPtrArray) objects = g_ptr_array_new_with_free_func ((GDestroyNotify) piena_object_unref);

  piena_scene_layer_foreach_in_area (scene_layer, piena_area_grow (area, scene_layer->reach), collect_object,
                                     objects);
  for (guint i = 0; i < objects->len; i++)
    follow_object (update, objects->pdata[i]);
}

static gboolean
holds_objects (gpointer key, gpointer scene_layer, gpointer data)
{
  return ((PienaSceneLayer *) scene_layer)->type == PIENA_LAYER_OBJECTS;
}

/* Cells */

/* The columns of ground on @area: their tiles and cliffs in every layer, and what they hide. */
static void
damage_columns (const Update *update, PienaArea area, PienaLevels levels)
{
  const PienaSceneState *state = update->state;
  PienaRect cells = piena_grid_area_bounds (state->grid, area), rect = { 0 };

  levels.low = MIN (levels.low, state->heights->all.low) + state->deepest;
  cells = piena_rect_between (
      PIENA_POINT (cells.x, cells.y - levels.high * state->grid->rise),
      PIENA_POINT (cells.x + cells.width, cells.y + cells.height - levels.low * state->grid->rise));
  for (guint i = 0; i < state->layers->len; i++)
    {
      PienaSceneLayer *scene_layer = state->layers->pdata[i];
      PienaRect moved = { cells.x + (int) scene_layer->offset.x, cells.y + (int) scene_layer->offset.y,
                          cells.width, cells.height };

      if (scene_layer->type == PIENA_LAYER_TILES)
        rect =
            piena_rect_union (rect, piena_scene_layer_get_reach (
                                        scene_layer, piena_area_grow (area, scene_layer->reach - 1), levels));
      else if (scene_layer->type == PIENA_LAYER_OBJECTS)
        rect = piena_rect_union (rect, piena_rect_grow (moved, 1));
    }
  add_damage (update, piena_rect_union (rect, cells));
}

static void
follow_tiles (const Update *update, PienaSceneLayer *scene_layer, PienaArea area)
{
  const PienaHeights *heights = update->state->heights;

  piena_scene_layer_touch (scene_layer, area);
  if (!update->damage || !is_shown (update->state, scene_layer))
    return;
  piena_scene_layer_refresh (scene_layer);
  if (piena_levels_are_zero (heights->all) && update->state->deepest == 0)
    add_damage (update,
                piena_scene_layer_get_reach (scene_layer, area, piena_heights_get_levels (heights, area)));
  else
    damage_columns (update, area, piena_heights_get_levels (heights, area));
}

/* @before has the levels that the area had. The cliffs of the cells behind it change too. */
static void
follow_elevation (Update *update, PienaArea area, PienaLevels before)
{
  PienaArea wider = piena_area_grow (area, 1);
  GHashTableIter iter;
  gpointer value;

  g_hash_table_iter_init (&iter, update->state->indexed);
  while (g_hash_table_iter_next (&iter, NULL, &value))
    {
      PienaSceneLayer *scene_layer = value;

      if (scene_layer->type == PIENA_LAYER_TILES)
        piena_scene_layer_touch (scene_layer, wider);
      else if (scene_layer->type == PIENA_LAYER_OBJECTS)
        follow_objects_on (update, scene_layer, area);
    }
  if (update->damage)
    damage_columns (update, wider,
                    piena_levels_union (before, piena_heights_get_levels (update->state->heights, wider)));
}

static void
follow_areas (Update *update, const GArray *areas)
{
  const PienaAreaChange *changes = (const PienaAreaChange *) areas->data;
  PienaHeights *heights = update->state->heights;
  g_autofree PienaLevels *before = g_new (PienaLevels, areas->len);

  for (guint i = 0; i < areas->len; i++)
    if (!changes[i].layer)
      before[i] = piena_heights_get_levels (heights, changes[i].area);
  for (guint i = 0; i < areas->len; i++)
    if (!changes[i].layer)
      piena_heights_update (heights, PIENA_CELL (changes[i].area.pie, changes[i].area.na));

  for (guint i = 0; i < areas->len; i++)
    {
      PienaSceneLayer *scene_layer = find_scene_layer (update->state, changes[i].layer);

      if (!changes[i].layer)
        follow_elevation (update, changes[i].area, before[i]);
      else if (scene_layer && scene_layer->type == PIENA_LAYER_TILES)
        follow_tiles (update, scene_layer, changes[i].area);
    }
}

/* The whole */

static gboolean
outdates_tile_arts (const PienaSceneState *state, const PienaChange *change)
{
  if (change->flags & PIENA_CHANGE_GRID)
    return TRUE;
  for (guint i = 0; i < change->elements->len; i++)
    if (piena_tile_art_table_depends_on (state->tile_arts, g_array_index (change->elements, PienaTile, i)))
      return TRUE;
  return change->flags & PIENA_CHANGE_PALETTES && !piena_tile_art_table_is_current (state->tile_arts);
}

static gboolean
has_left (gpointer key, gpointer scene_layer, gpointer map)
{
  return piena_map_get_layer (map, GPOINTER_TO_UINT (key)) != ((PienaSceneLayer *) scene_layer)->layer;
}

gboolean
piena_scene_state_follow (PienaSceneState *state, const PienaChange *change, GArray *damage)
{
  if (!state->tile_arts || outdates_tile_arts (state, change))
    {
      piena_scene_state_forget (state);
      return FALSE;
    }

  gboolean many_areas = change->areas->len > MANY_AREAS;
  gboolean many_objects = change->flags & PIENA_CHANGE_DEFINITIONS || change->objects->len > MANY_OBJECTS
                          || (many_areas && change->flags & PIENA_CHANGE_ELEVATION);
  if (many_objects || change->flags & (PIENA_CHANGE_LAYERS | PIENA_CHANGE_LAYER_INFO))
    g_ptr_array_set_size (state->layers, 0);
  if (change->flags & PIENA_CHANGE_LAYERS)
    g_hash_table_foreach_remove (state->indexed, has_left, state->map);
  if (many_objects)
    g_hash_table_foreach_remove (state->indexed, holds_objects, NULL);

  Update update = { state, many_areas || state->layers->len == 0 ? NULL : damage };
  for (guint i = 0; i < change->objects->len; i++)
    {
      follow_object (&update, g_array_index (change->objects, PienaObjectChange, i).before);
      follow_object (&update, g_array_index (change->objects, PienaObjectChange, i).after);
    }
  follow_areas (&update, change->areas);
  return update.damage != NULL;
}

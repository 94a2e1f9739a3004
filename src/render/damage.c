/* Keeps a stage in step with its map, and works out which pixels a change can touch. */
#include "render/stage.h"

/* Past these counts it is quicker to start afresh when next drawing than to follow each change. */
#define MANY_AREAS 256
#define MANY_OBJECTS 1024

typedef struct
{
  PienaStage *stage;
  GArray *damage; /* NULL once everything is damaged */
} Follower;

static void
add_damage (const Follower *follower, PienaRect rect)
{
  if (follower->damage && !piena_rect_is_empty (rect))
    g_array_append_val (follower->damage, rect);
}

static gboolean
is_shown (const PienaStage *stage, const PienaStratum *stratum)
{
  return stratum->position < stage->strata->len && stage->strata->pdata[stratum->position] == stratum;
}

static PienaStratum *
find_stratum (const PienaStage *stage, guint layer)
{
  return g_hash_table_lookup (stage->indexed, GUINT_TO_POINTER (layer));
}

/* Objects */

static void
damage_if_raised (const PienaEntry *entry, gpointer follower)
{
  if (entry->object->z > 0)
    add_damage (follower, entry->box);
}

/* What stands on an object that is off the lattice is cut along that object's cells. */
static void
damage_load (Follower *follower, const PienaObject *object)
{
  const PienaStage *stage = follower->stage;

  if (!piena_object_is_off_lattice (object))
    return;

  PienaArea area =
      piena_object_get_area (object, piena_map_get_element (stage->map, object->tile), stage->grid);
  for (guint i = 0; i < stage->strata->len; i++)
    {
      const PienaStratum *stratum = stage->strata->pdata[i];

      if (stratum->type == PIENA_LAYER_OBJECTS && stratum->sort == PIENA_SORT_DEPTH)
        piena_stratum_foreach_in_area (stratum, piena_area_grow (area, stratum->reach), damage_if_raised,
                                       follower);
    }
}

/* It may be called again for the same object, as a stratum may have been made after the change. */
static void
follow_object (Follower *follower, PienaObject *object)
{
  PienaStratum *stratum = object ? find_stratum (follower->stage, object->layer) : NULL;

  if (!stratum || stratum->type != PIENA_LAYER_OBJECTS)
    return;

  PienaObject *now = piena_map_get_object (follower->stage->map, object->id);
  PienaRect before = piena_stratum_remove_object (stratum, object), after = { 0 };
  if (now && now->layer == object->layer)
    {
      before = piena_rect_union (before, piena_stratum_remove_object (stratum, now));
      after = piena_stratum_add_object (stratum, now);
    }
  if (!is_shown (follower->stage, stratum))
    return;
  add_damage (follower, before);
  add_damage (follower, after);
  damage_load (follower, object);
}

static void
collect_object (const PienaEntry *entry, gpointer objects)
{
  g_ptr_array_add (objects, piena_object_ref (entry->object));
}

static void
follow_objects_on (Follower *follower, const PienaStratum *stratum, PienaArea area)
{
  g_autoptr (GPtrArray) objects = g_ptr_array_new_with_free_func ((GDestroyNotify) piena_object_unref);

  piena_stratum_foreach_in_area (stratum, piena_area_grow (area, stratum->reach), collect_object, objects);
  for (guint i = 0; i < objects->len; i++)
    follow_object (follower, objects->pdata[i]);
}

static gboolean
holds_objects (gpointer key, gpointer stratum, gpointer data)
{
  return ((PienaStratum *) stratum)->type == PIENA_LAYER_OBJECTS;
}

/* Cells */

/* The columns of ground on @area: their tiles and cliffs in every layer, and what they hide. */
static void
damage_columns (const Follower *follower, PienaArea area, PienaLevels levels)
{
  const PienaStage *stage = follower->stage;
  PienaRect cells = piena_grid_area_bounds (stage->grid, area), rect = { 0 };

  levels.low = MIN (levels.low, stage->relief->all.low);
  cells = piena_rect_between (
      PIENA_POINT (cells.x, cells.y - levels.high * stage->grid->rise),
      PIENA_POINT (cells.x + cells.width, cells.y + cells.height - levels.low * stage->grid->rise));
  for (guint i = 0; i < stage->strata->len; i++)
    {
      PienaStratum *stratum = stage->strata->pdata[i];
      PienaRect moved = { cells.x + (int) stratum->offset.x, cells.y + (int) stratum->offset.y, cells.width,
                          cells.height };

      if (stratum->type == PIENA_LAYER_TILES)
        rect = piena_rect_union (
            rect, piena_stratum_get_reach (stratum, piena_area_grow (area, stratum->reach - 1), levels));
      else if (stratum->type == PIENA_LAYER_OBJECTS)
        rect = piena_rect_union (rect, piena_rect_grow (moved, 1));
    }
  add_damage (follower, piena_rect_union (rect, cells));
}

static void
follow_tiles (const Follower *follower, PienaStratum *stratum, PienaArea area)
{
  const PienaRelief *relief = follower->stage->relief;

  piena_stratum_touch (stratum, area);
  if (!follower->damage || !is_shown (follower->stage, stratum))
    return;
  piena_stratum_refresh (stratum);
  if (piena_levels_are_zero (relief->all))
    add_damage (follower, piena_stratum_get_reach (stratum, area, piena_relief_get_levels (relief, area)));
  else
    damage_columns (follower, area, piena_relief_get_levels (relief, area));
}

/* @before has the levels that the area had. The cliffs of the cells behind it change too. */
static void
follow_elevation (Follower *follower, PienaArea area, PienaLevels before)
{
  PienaArea wider = piena_area_grow (area, 1);
  GHashTableIter iter;
  gpointer value;

  g_hash_table_iter_init (&iter, follower->stage->indexed);
  while (g_hash_table_iter_next (&iter, NULL, &value))
    {
      PienaStratum *stratum = value;

      if (stratum->type == PIENA_LAYER_TILES)
        piena_stratum_touch (stratum, wider);
      else if (stratum->type == PIENA_LAYER_OBJECTS)
        follow_objects_on (follower, stratum, area);
    }
  if (follower->damage)
    damage_columns (follower, wider,
                    piena_levels_union (before, piena_relief_get_levels (follower->stage->relief, wider)));
}

static void
follow_areas (Follower *follower, const GArray *areas)
{
  const PienaAreaChange *changes = (const PienaAreaChange *) areas->data;
  PienaRelief *relief = follower->stage->relief;
  g_autofree PienaLevels *before = g_new (PienaLevels, areas->len);

  for (guint i = 0; i < areas->len; i++)
    if (!changes[i].layer)
      before[i] = piena_relief_get_levels (relief, changes[i].area);
  for (guint i = 0; i < areas->len; i++)
    if (!changes[i].layer)
      piena_relief_update (relief, PIENA_CELL (changes[i].area.pie, changes[i].area.na));

  for (guint i = 0; i < areas->len; i++)
    {
      PienaStratum *stratum = find_stratum (follower->stage, changes[i].layer);

      if (!changes[i].layer)
        follow_elevation (follower, changes[i].area, before[i]);
      else if (stratum && stratum->type == PIENA_LAYER_TILES)
        follow_tiles (follower, stratum, changes[i].area);
    }
}

/* The whole */

static gboolean
outdates_artworks (const PienaStage *stage, const PienaChange *change)
{
  if (change->flags & PIENA_CHANGE_GRID)
    return TRUE;
  for (guint i = 0; i < change->elements->len; i++)
    if (piena_artworks_depend_on (stage->artworks, g_array_index (change->elements, PienaTile, i)))
      return TRUE;
  return change->flags & PIENA_CHANGE_PALETTES && !piena_artworks_are_current (stage->artworks);
}

static gboolean
has_left (gpointer key, gpointer stratum, gpointer map)
{
  return piena_map_get_layer (map, GPOINTER_TO_UINT (key)) != ((PienaStratum *) stratum)->layer;
}

gboolean
piena_stage_follow (PienaStage *stage, const PienaChange *change, GArray *damage)
{
  if (!stage->artworks || outdates_artworks (stage, change))
    {
      piena_stage_forget (stage);
      return FALSE;
    }

  gboolean many_areas = change->areas->len > MANY_AREAS;
  gboolean many_objects =
      change->objects->len > MANY_OBJECTS || (many_areas && change->flags & PIENA_CHANGE_ELEVATION);
  if (many_objects || change->flags & (PIENA_CHANGE_LAYERS | PIENA_CHANGE_LAYER_INFO))
    g_ptr_array_set_size (stage->strata, 0);
  if (change->flags & PIENA_CHANGE_LAYERS)
    g_hash_table_foreach_remove (stage->indexed, has_left, stage->map);
  if (many_objects)
    g_hash_table_foreach_remove (stage->indexed, holds_objects, NULL);

  Follower follower = { stage, many_areas || stage->strata->len == 0 ? NULL : damage };
  for (guint i = 0; i < change->objects->len; i++)
    {
      follow_object (&follower, g_array_index (change->objects, PienaObjectChange, i).before);
      follow_object (&follower, g_array_index (change->objects, PienaObjectChange, i).after);
    }
  follow_areas (&follower, change->areas);
  return follower.damage != NULL;
}

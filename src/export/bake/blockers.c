#include "export/bake/blockers.h"

#include "play/walk/covers.h"

/* Where an object is solid. */
typedef struct
{
  PienaCell cell;
  PienaCover cover;
} Solid;

/* Walls, doors, floors and stairs decide which places there are, so they stay. */
static gboolean
shapes_the_floors (const PienaCover *cover)
{
  return cover->top != PIENA_NO_TOP || cover->edges || cover->is_door || cover->is_built;
}

static void
take_covers (const PienaCovers *covers, GArray *solids, GHashTable *staying)
{
  PIENA_FOR_CELLS (cell, covers->area)
    for (int i = covers->last[piena_chunk_offset (cell)]; i >= 0;)
      {
        Solid solid = { cell, g_array_index (covers->list, PienaCover, i) };

        if (shapes_the_floors (&solid.cover))
          g_hash_table_add (staying, GUINT_TO_POINTER (solid.cover.object));
        else if (solid.cover.object && !solid.cover.passable)
          g_array_append_val (solids, solid);
        i = solid.cover.previous;
      }
}

static gboolean
find_solids (PienaMap *map, GArray *solids, GHashTable *staying, PienaProgress *progress)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (map);
  PienaArea area = piena_area_grow (piena_map_get_area (map), 1);
  PienaArea first = piena_chunk_area (PIENA_CELL (area.pie, area.na));
  GCancellable *cancellable = piena_progress_get_cancellable (progress);
  PienaCovers covers = { 0 };

  piena_covers_init (&covers);
  for (int na = first.na; na < area.na + area.n_na && !g_cancellable_is_cancelled (cancellable);
       na += PIENA_CHUNK_SIZE)
    for (int pie = first.pie; pie < area.pie + area.n_pie; pie += PIENA_CHUNK_SIZE)
      {
        piena_covers_begin (&covers, map, piena_chunk_area (PIENA_CELL (pie, na)));
        for (guint i = 0; i < layers->len; i++)
          if (piena_layer_get_layer_type (layers->pdata[i]) == PIENA_LAYER_OBJECTS)
            piena_covers_add_layer (&covers, layers->pdata[i]);
        if (covers.list->len > 0)
          take_covers (&covers, solids, staying);
      }
  piena_covers_clear (&covers);
  return !g_cancellable_is_cancelled (cancellable);
}

/* Taking the last first moves the fewest in memory. */
static void
remove_objects (PienaMap *map, GHashTable *ids)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (map);

  for (guint i = 0; i < layers->len; i++)
    {
      const GPtrArray *objects = piena_layer_get_objects (layers->pdata[i]);

      for (guint j = objects->len; j-- > 0;)
        {
          guint id = ((const PienaObject *) objects->pdata[j])->id;
          g_autoptr (PienaObject) removed = NULL;

          if (g_hash_table_contains (ids, GUINT_TO_POINTER (id)))
            piena_map_swap_object (map, id, &removed);
        }
    }
}

static gboolean
can_stand_at (PienaWalkGrid *walk, PienaCell cell, int height)
{
  for (const PienaWalkFloor *floor = piena_walk_grid_get_floors (walk, cell); floor;
       floor = piena_walk_floor_above (floor))
    if (floor->height == height && floor->walk != PIENA_WALK_BLOCKED)
      return TRUE;
  return FALSE;
}

/* The walk grid @furnished has the last word, since paint may open a cell whatever stands there. */
static void
add_places (PienaBlockers *self, const Solid *solid, PienaWalkGrid *furnished, GArray *places)
{
  const PienaCover *cover = &solid->cover;
  const PienaWalkFloor *floor = piena_walk_grid_get_floors (self->walk, solid->cell);
  int ground = piena_walk_grid_get_ground_floor (self->walk, solid->cell).floor;

  for (PienaPlace place = { solid->cell, 0 }; floor; floor = piena_walk_floor_above (floor), place.floor++)
    {
      int headroom =
          (int) ((cover->storey || floor->storey ? PIENA_LOWEST_STOREY : PIENA_HEADROOM) * PIENA_SUBLEVELS);
      gboolean is_near = cover->base < floor->height + headroom
                         && (cover->summit > floor->height || cover->base >= floor->height);

      if ((is_near || (cover->grounded && place.floor == ground))
          && !can_stand_at (furnished, solid->cell, floor->height))
        g_array_append_val (places, place);
    }
}

PienaBlockers *
piena_blockers_new (const PienaBakedMap *baked, PienaProgress *progress, GError **error)
{
  g_autoptr (GArray) solids = g_array_new (FALSE, FALSE, sizeof (Solid));
  g_autoptr (GHashTable) staying = g_hash_table_new (NULL, NULL);

  if (!find_solids (baked->map, solids, staying, progress))
    {
      g_cancellable_set_error_if_cancelled (piena_progress_get_cancellable (progress), error);
      return NULL;
    }

  PienaBlockers *self = g_new (PienaBlockers, 1);
  self->places = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_array_unref);
  for (guint i = 0; i < solids->len; i++)
    {
      gpointer id = GUINT_TO_POINTER (g_array_index (solids, Solid, i).cover.object);

      if (!g_hash_table_contains (staying, id) && !g_hash_table_contains (self->places, id))
        g_hash_table_insert (self->places, id, g_array_new (FALSE, FALSE, sizeof (PienaPlace)));
    }
  self->bare = *baked;
  self->bare.map = piena_map_copy (baked->map);
  remove_objects (self->bare.map, self->places);
  self->bare.object_index = piena_object_index_new (self->bare.map);
  self->walk = piena_object_index_dup_unlocked_walk (self->bare.object_index);

  g_autoptr (PienaWalkGrid) furnished = piena_object_index_dup_unlocked_walk (baked->object_index);
  for (guint i = 0; i < solids->len; i++)
    {
      const Solid *solid = &g_array_index (solids, Solid, i);
      GArray *places = g_hash_table_lookup (self->places, GUINT_TO_POINTER (solid->cover.object));

      if (places)
        add_places (self, solid, furnished, places);
    }
  return self;
}

void
piena_blockers_free (PienaBlockers *self)
{
  g_hash_table_unref (self->places);
  g_object_unref (self->walk);
  piena_object_index_free (self->bare.object_index);
  g_object_unref (self->bare.map);
  g_free (self);
}

#include "play/world/doors.h"

#include "play/walk/coverage.h"

#include <math.h>

#define LINGER 0.6 /* seconds for which a door stays open behind someone */

typedef struct
{
  const PienaObject *object;
  gboolean is_locked;
  double time_left; /* seconds until it shuts; 0 while it is shut */
} Door;

struct _PienaDoors
{
  const PienaObjectIndex *object_index;
  PienaWalkGrid *walk;
  PienaMap *scenery;
  GPtrArray *doors;
  GHashTable *by_id;
  GHashTable *chunks; /* piena_chunk_key() to a GPtrArray of the Doors on it or next to it */
  GPtrArray *open;    /* the Doors that will shut */
  gboolean has_changed;
};

static void
add_door (PienaDoors *self, const PienaObject *object)
{
  Door *door = g_new0 (Door, 1);
  PienaArea area = piena_area_grow (piena_object_get_cells (object, self->scenery), 1);

  door->object = object;
  door->is_locked = piena_object_index_is_locked (self->object_index, object);
  g_ptr_array_add (self->doors, door);
  if (object->id)
    g_hash_table_insert (self->by_id, GUINT_TO_POINTER (object->id), door);
  for (int na = area.na & -PIENA_CHUNK_SIZE; na < area.na + area.n_na; na += PIENA_CHUNK_SIZE)
    for (int pie = area.pie & -PIENA_CHUNK_SIZE; pie < area.pie + area.n_pie; pie += PIENA_CHUNK_SIZE)
      {
        gpointer key = piena_chunk_key (PIENA_CELL (pie, na));

        if (!g_hash_table_contains (self->chunks, key))
          g_hash_table_insert (self->chunks, key, g_ptr_array_new ());
        g_ptr_array_add (g_hash_table_lookup (self->chunks, key), door);
      }
}

PienaDoors *
piena_doors_new (const PienaObjectIndex *object_index, PienaMap *scenery)
{
  PienaDoors *self = g_new0 (PienaDoors, 1);
  const GPtrArray *doors = piena_object_index_list (object_index, PIENA_ROLE_DOOR);

  self->object_index = object_index;
  self->walk = piena_object_index_get_walk (object_index);
  self->scenery = scenery;
  self->doors = g_ptr_array_new_with_free_func (g_free);
  self->by_id = g_hash_table_new (NULL, NULL);
  self->chunks = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref);
  self->open = g_ptr_array_new ();
  for (guint i = 0; i < doors->len; i++)
    if (((const PienaObject *) doors->pdata[i])->tile)
      add_door (self, doors->pdata[i]);
  return self;
}

void
piena_doors_free (PienaDoors *self)
{
  g_ptr_array_unref (self->doors);
  g_hash_table_unref (self->by_id);
  g_hash_table_unref (self->chunks);
  g_ptr_array_unref (self->open);
  g_free (self);
}

gboolean
piena_doors_exist (const PienaDoors *self)
{
  return self->doors->len > 0;
}

static void
show (PienaDoors *self, const PienaObject *object, gboolean is_open)
{
  PienaTile tile = is_open ? piena_map_get_open_tile (self->scenery, object->tile) : object->tile;
  const PienaObject *shown = piena_map_get_object (self->scenery, object->id);

  if (!tile)
    return;
  if (shown)
    {
      g_autoptr (PienaObject) changed = piena_object_copy (shown);

      changed->tile = tile;
      piena_map_swap_object (self->scenery, object->id, &changed);
    }
  else if (!object->id)
    piena_map_set_cell (self->scenery, piena_map_get_layer (self->scenery, object->layer),
                        piena_object_get_cell (object), tile);
  self->has_changed = TRUE;
}

gboolean
piena_doors_is_locked (const PienaDoors *self, const PienaObject *door)
{
  const Door *found = g_hash_table_lookup (self->by_id, GUINT_TO_POINTER (door->id));

  return found && found->is_locked;
}

gboolean
piena_doors_unlock (PienaDoors *self, const PienaObject *door)
{
  Door *found = g_hash_table_lookup (self->by_id, GUINT_TO_POINTER (door->id));

  if (!found || !found->is_locked)
    return FALSE;
  found->is_locked = FALSE;
  found->time_left = INFINITY;
  piena_walk_grid_set_locked (self->walk, door->id, FALSE);
  show (self, found->object, TRUE);
  return TRUE;
}

void
piena_doors_pull_lever (PienaDoors *self, const PienaObject *lever)
{
  show (self, lever, TRUE);
}

/* A diagonal step passes a door if either way round its corner does. */
static gboolean
is_passed (const PienaDoors *self, const PienaObject *door, PienaPlace from, PienaCell to)
{
  PienaMap *map = piena_object_index_get_map (self->object_index);
  PienaEdges edges = piena_element_get_edges (piena_map_get_element (map, door->tile), door->tile);
  PienaArea swept = piena_area_between (from.cell, to), own = piena_object_get_cells (door, map);
  PienaArea shared = piena_area_intersect (swept, own);
  double above = piena_walk_grid_get_level (self->walk, from) - piena_map_get_object_level (map, door);

  if (piena_area_is_empty (shared) || fabs (above) >= PIENA_LOWEST_STOREY)
    return FALSE;
  PIENA_FOR_CELLS (cell, shared)
    for (int edge = 0; edge < 4; edge++)
      if (edges & 1 << edge && piena_area_contains (swept, piena_cell_across (cell, edge))
          && !piena_area_contains (own, piena_cell_across (cell, edge)))
        return TRUE;
  return !edges;
}

static const GPtrArray *
list_near (const PienaDoors *self, PienaCell cell)
{
  return g_hash_table_lookup (self->chunks, piena_chunk_key (cell));
}

const PienaObject *
piena_doors_find (const PienaDoors *self, PienaPlace place, PienaCell next)
{
  const GPtrArray *near = list_near (self, place.cell);

  for (guint i = 0; near && i < near->len; i++)
    if (is_passed (self, ((Door *) near->pdata[i])->object, place, next))
      return ((Door *) near->pdata[i])->object;
  return NULL;
}

static void
open_between (PienaDoors *self, PienaPlace place, PienaCell next)
{
  const GPtrArray *near = list_near (self, place.cell);

  for (guint i = 0; near && i < near->len; i++)
    {
      Door *door = near->pdata[i];

      if (door->is_locked || !is_passed (self, door->object, place, next))
        continue;
      if (door->time_left == 0)
        {
          g_ptr_array_add (self->open, door);
          show (self, door->object, TRUE);
        }
      door->time_left = fmax (door->time_left, LINGER);
    }
}

static gboolean
has_door (const PienaDoors *self, PienaPlace place)
{
  PienaWalkFloor floor = piena_walk_grid_get (self->walk, place);

  return floor.doors || floor.in_door;
}

void
piena_doors_admit (PienaDoors *self, const PienaWalker *walker)
{
  PienaPlace place = walker->place, behind = place;

  if (walker->moving)
    behind = piena_walk_grid_get_place (
        self->walk, PIENA_CELL (place.cell.pie - walker->step.pie, place.cell.na - walker->step.na),
        walker->from_level);
  if (has_door (self, place) || has_door (self, behind))
    open_between (self, place, behind.cell);
}

gboolean
piena_doors_advance (PienaDoors *self, double seconds)
{
  for (guint i = self->open->len; i-- > 0;)
    {
      Door *door = self->open->pdata[i];

      door->time_left = fmax (0, door->time_left - seconds);
      if (door->time_left == 0)
        {
          show (self, door->object, FALSE);
          g_ptr_array_remove_index_fast (self->open, i);
        }
    }

  gboolean has_changed = self->has_changed;
  if (has_changed)
    piena_map_flush (self->scenery);
  self->has_changed = FALSE;
  return has_changed;
}

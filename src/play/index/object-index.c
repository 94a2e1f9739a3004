#include "play/index/object-index.h"

#include "play/walk/coverage.h"
#include "play/walk/covers.h"

#include <math.h>

#define N_ROLES (PIENA_ROLE_LEVER + 1)
#define VAST (4 * PIENA_CHUNK_SIZE) /* cells a side, beyond which a hotspot is not kept by chunk */
#define MAX_TILE_OBJECTS 100000
#define MAX_SAMPLES 256 /* a side of a hotspot, when looking for somewhere to stand in it */

struct _PienaObjectIndex
{
  PienaMap *map;
  PienaWalkGrid *walk;
  GPtrArray *lists[N_ROLES];
  GHashTable *resolved;   /* an id to the object with what it inherits, where that is not the map's own */
  GHashTable *names;      /* a name to a GPtrArray */
  GHashTable *former_ids; /* an id that was repeated to a GPtrArray */
  GHashTable *hotspots;   /* a parent's id to a GPtrArray of those that react */
  GHashTable *awaited;    /* an event's name to a GPtrArray of the doors that it opens */
  GHashTable *locked;     /* the ids of doors */
  GHashTable *chunks;     /* piena_chunk_key() to a GPtrArray of the interactive objects that touch it */
  GPtrArray *vast;
  GPtrArray *tile_objects; /* for interactive tiles */
};

static void
add_to_bucket (GHashTable *table, gpointer key, PienaObject *object)
{
  GPtrArray *bucket = g_hash_table_lookup (table, key);

  if (!bucket)
    g_hash_table_insert (table, key, bucket = g_ptr_array_new ());
  g_ptr_array_add (bucket, object);
}

static void
add_interactive (PienaObjectIndex *self, PienaObject *object)
{
  PienaArea area = piena_object_get_cells (object, self->map);

  g_ptr_array_add (self->lists[PIENA_ROLE_NONE], object);
  if (object->parent && !object->tile)
    add_to_bucket (self->hotspots, GUINT_TO_POINTER (object->parent), object);
  if (MAX (area.n_pie, area.n_na) > VAST)
    g_ptr_array_add (self->vast, object);
  else
    for (int na = area.na & -PIENA_CHUNK_SIZE; na < area.na + area.n_na; na += PIENA_CHUNK_SIZE)
      for (int pie = area.pie & -PIENA_CHUNK_SIZE; pie < area.pie + area.n_pie; pie += PIENA_CHUNK_SIZE)
        add_to_bucket (self->chunks, piena_chunk_key (PIENA_CELL (pie, na)), object);
}

static void
add_object (PienaObjectIndex *self, PienaObject *stored)
{
  const PienaElement *element = piena_map_get_element (self->map, stored->tile);
  PienaObject *object = piena_map_resolve_object (self->map, stored);
  PienaRole role = piena_object_get_role (object);

  if (object == stored)
    piena_object_unref (stored);
  else
    g_hash_table_insert (self->resolved, GUINT_TO_POINTER (object->id), object);
  if (object->former_id)
    add_to_bucket (self->former_ids, GUINT_TO_POINTER (object->former_id), object);
  if (role != PIENA_ROLE_NONE)
    g_ptr_array_add (self->lists[role], object);
  if (object->name && *object->name)
    add_to_bucket (self->names, object->name, object);
  if (piena_object_is_interactive (object, element))
    add_interactive (self, object);
}

typedef struct
{
  PienaObjectIndex *object_index;
  guint layer;
  PienaTile scenery; /* the last tile that did not react */
} TileVisit;

static void
add_tile (PienaCell cell, guint32 tile, gpointer data)
{
  TileVisit *visit = data;

  if (tile == visit->scenery || visit->object_index->tile_objects->len == MAX_TILE_OBJECTS)
    return;

  const PienaElement *element = piena_map_get_element (visit->object_index->map, tile);
  gboolean is_door = piena_element_is_door (element, piena_map_get_definitions (visit->object_index->map));
  if (!element || (!element->interactive && !is_door))
    {
      visit->scenery = tile;
      return;
    }

  PienaObject *object = piena_object_new ();
  object->tile = tile;
  object->layer = visit->layer;
  object->at = piena_cell_spot (cell);
  g_ptr_array_add (visit->object_index->tile_objects, object);
  if (is_door)
    {
      object->role = PIENA_ROLE_DOOR;
      g_ptr_array_add (visit->object_index->lists[PIENA_ROLE_DOOR], object);
    }
  if (element->interactive)
    add_interactive (visit->object_index, object);
}

/* Adds to @doors those that @value names: by their id or name, or in a list. */
static void
add_named_doors (const PienaObjectIndex *self, const PienaProperty *value, GPtrArray *doors)
{
  if (!value || value->file)
    return;
  for (guint i = 0; value->type == PIENA_PROPERTY_LIST && i < piena_properties_count (value->members); i++)
    add_named_doors (self, value->members->pdata[i], doors);

  const GPtrArray *named =
      value->type == PIENA_PROPERTY_STRING ? piena_object_index_list_named (self, value->text) : NULL;
  for (guint i = 0; named && i < named->len; i++)
    if (piena_object_get_role (named->pdata[i]) == PIENA_ROLE_DOOR)
      g_ptr_array_add (doors, named->pdata[i]);

  PienaObject *door = value->type == PIENA_PROPERTY_OBJECT
                          ? piena_object_index_get_object (self, (guint) CLAMP (value->integer, 0, G_MAXUINT))
                          : NULL;
  if (door && piena_object_get_role (door) == PIENA_ROLE_DOOR)
    g_ptr_array_add (doors, door);
}

static void
lock_doors (PienaObjectIndex *self)
{
  const GPtrArray *doors = self->lists[PIENA_ROLE_DOOR], *levers = self->lists[PIENA_ROLE_LEVER];
  g_autoptr (GPtrArray) locked = g_ptr_array_new ();

  for (guint i = 0; i < doors->len; i++)
    {
      PienaObject *door = doors->pdata[i];
      const PienaProperty *flag = piena_properties_find (door->properties, PIENA_KEY_LOCKED);
      const char *event = piena_properties_get_string (door->properties, PIENA_KEY_OPENED_BY);

      if (event && *event)
        add_to_bucket (self->awaited, (gpointer) event, door);
      if ((event && *event) || (flag && flag->type == PIENA_PROPERTY_BOOL && flag->integer))
        g_ptr_array_add (locked, door);
    }
  for (guint i = 0; i < levers->len; i++)
    add_named_doors (self,
                     piena_properties_find (((PienaObject *) levers->pdata[i])->properties, PIENA_KEY_OPENS),
                     locked);
  for (guint i = 0; i < locked->len; i++)
    {
      guint id = ((PienaObject *) locked->pdata[i])->id;

      g_hash_table_add (self->locked, GUINT_TO_POINTER (id));
      piena_walk_grid_set_locked (self->walk, id, TRUE);
    }
}

PienaObjectIndex *
piena_object_index_new (PienaMap *map)
{
  PienaObjectIndex *self = g_new0 (PienaObjectIndex, 1);
  g_autoptr (GPtrArray) layers = piena_map_list_layers (map);

  self->map = g_object_ref (map);
  self->walk = piena_walk_grid_new (map);
  for (int i = 0; i < N_ROLES; i++)
    self->lists[i] = g_ptr_array_new ();
  self->resolved = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) piena_object_unref);
  self->names = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_ptr_array_unref);
  self->former_ids = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref);
  self->hotspots = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref);
  self->chunks = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref);
  self->awaited = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_ptr_array_unref);
  self->locked = g_hash_table_new (NULL, NULL);
  self->vast = g_ptr_array_new ();
  self->tile_objects = g_ptr_array_new_with_free_func ((GDestroyNotify) piena_object_unref);
  for (guint i = 0; i < layers->len; i++)
    {
      const GPtrArray *objects = piena_layer_get_objects (layers->pdata[i]);

      for (guint j = 0; j < objects->len; j++)
        add_object (self, objects->pdata[j]);
      if (piena_layer_get_layer_type (layers->pdata[i]) == PIENA_LAYER_TILES)
        piena_cells_foreach (piena_layer_get_cells (layers->pdata[i]), add_tile,
                             &(TileVisit){ self, piena_layer_get_id (layers->pdata[i]), 0 });
    }
  lock_doors (self);
  return self;
}

void
piena_object_index_free (PienaObjectIndex *self)
{
  for (int i = 0; i < N_ROLES; i++)
    g_ptr_array_unref (self->lists[i]);
  g_hash_table_unref (self->names);
  g_hash_table_unref (self->former_ids);
  g_hash_table_unref (self->resolved);
  g_hash_table_unref (self->hotspots);
  g_hash_table_unref (self->chunks);
  g_hash_table_unref (self->awaited);
  g_hash_table_unref (self->locked);
  g_ptr_array_unref (self->vast);
  g_ptr_array_unref (self->tile_objects);
  g_object_unref (self->walk);
  g_object_unref (self->map);
  g_free (self);
}

PienaMap *
piena_object_index_get_map (const PienaObjectIndex *self)
{
  return self->map;
}

PienaWalkGrid *
piena_object_index_get_walk (const PienaObjectIndex *self)
{
  return self->walk;
}

PienaWalkGrid *
piena_object_index_dup_unlocked_walk (const PienaObjectIndex *self)
{
  return g_hash_table_size (self->locked) > 0 ? piena_walk_grid_new (self->map) : g_object_ref (self->walk);
}

const GPtrArray *
piena_object_index_list (const PienaObjectIndex *self, PienaRole role)
{
  return self->lists[role];
}

const GPtrArray *
piena_object_index_list_named (const PienaObjectIndex *self, const char *name)
{
  return g_hash_table_lookup (self->names, name);
}

const GPtrArray *
piena_object_index_list_former_holders (const PienaObjectIndex *self, guint id)
{
  return g_hash_table_lookup (self->former_ids, GUINT_TO_POINTER (id));
}

PienaObject *
piena_object_index_get_object (const PienaObjectIndex *self, guint id)
{
  return g_hash_table_lookup (self->resolved, GUINT_TO_POINTER (id)) ?: piena_map_get_object (self->map, id);
}

void
piena_object_index_find_at (const PienaObjectIndex *self, PienaCell cell, GPtrArray *found)
{
  const GPtrArray *buckets[] = { self->vast, g_hash_table_lookup (self->chunks, piena_chunk_key (cell)) };

  for (guint i = 0; i < G_N_ELEMENTS (buckets); i++)
    for (guint j = 0; buckets[i] && j < buckets[i]->len; j++)
      if (piena_object_holds_cell (buckets[i]->pdata[j], self->map,
                                   piena_object_get_cells (buckets[i]->pdata[j], self->map), cell))
        g_ptr_array_add (found, buckets[i]->pdata[j]);
}

PienaObject *
piena_object_index_resolve (const PienaObjectIndex *self, const PienaObject *object, const char *key)
{
  const PienaProperty *property = piena_properties_find (object->properties, key);

  /* Only a teleport's target is looked up in another map than that of its object. */
  if (property && property->file && !g_str_equal (key, PIENA_KEY_TARGET))
    return NULL;
  if (property && property->type == PIENA_PROPERTY_OBJECT)
    return piena_object_index_get_object (self, (guint) CLAMP (property->integer, 0, G_MAXUINT));

  const GPtrArray *named = property && property->type == PIENA_PROPERTY_STRING
                               ? piena_object_index_list_named (self, property->text)
                               : NULL;
  return named ? named->pdata[0] : NULL;
}

GPtrArray *
piena_object_index_list_opened (const PienaObjectIndex *self, const PienaObject *opener, PienaEvent event)
{
  GPtrArray *waiting =
      opener->events[event] ? g_hash_table_lookup (self->awaited, opener->events[event]) : NULL;
  GPtrArray *doors = waiting ? g_ptr_array_copy (waiting, NULL, NULL) : g_ptr_array_new ();

  if (event == PIENA_EVENT_CLICK && piena_object_get_role (opener) == PIENA_ROLE_LEVER)
    add_named_doors (self, piena_properties_find (opener->properties, PIENA_KEY_OPENS), doors);
  return doors;
}

gboolean
piena_object_index_is_locked (const PienaObjectIndex *self, const PienaObject *door)
{
  return g_hash_table_contains (self->locked, GUINT_TO_POINTER (door->id));
}

static double
get_storey (const PienaObjectIndex *self, const PienaObject *object)
{
  PienaLayer *layer = piena_map_get_layer (self->map, object->layer);

  return layer ? piena_layer_get_effect (layer).level : 0;
}

gboolean
piena_object_index_find_floor (const PienaObjectIndex *self, const PienaObject *object, PienaCell cell,
                               PienaPlace *place)
{
  double storey = get_storey (self, object);
  double level = piena_map_get_object_level (self->map, object);

  /* A storey follows the ground. */
  if (piena_walk_grid_get_floors (self->walk, cell)->is_cellar || storey != 0)
    level = piena_map_get_level (self->map, cell) + storey + object->z;
  *place = piena_walk_grid_get_place (self->walk, cell, level);

  /* What stands on the ground, or on stairs, is not on the storey above it, even where that is nearer. */
  if (place->floor > 0 && piena_walk_grid_get (self->walk, *place).storey != 0
      && piena_walk_grid_get_level (self->walk, *place) > level + 1)
    place->floor--;
  return storey == 0 || piena_walk_grid_get_level (self->walk, *place) > level - PIENA_LOWEST_STOREY;
}

PienaPlace
piena_object_index_get_place (const PienaObjectIndex *self, const PienaObject *object)
{
  PienaArea area = piena_object_get_cells (object, self->map);
  PienaCell middle = { area.pie + (area.n_pie - 1) / 2, area.na + (area.n_na - 1) / 2 };
  PienaPlace place;

  piena_object_index_find_floor (self, object, middle, &place);
  return place;
}

static void
add_inside (const PienaObjectIndex *self, const PienaObject *object, GArray *places)
{
  PienaArea whole = piena_object_get_cells (object, self->map);
  PienaArea area = piena_area_intersect (whole, piena_grid_get_area (piena_map_get_grid (self->map)));

  for (int na = area.na; na < area.na + area.n_na; na += 1 + area.n_na / MAX_SAMPLES)
    for (int pie = area.pie; pie < area.pie + area.n_pie; pie += 1 + area.n_pie / MAX_SAMPLES)
      {
        PienaPlace place;

        if (piena_object_index_find_floor (self, object, PIENA_CELL (pie, na), &place)
            && piena_walk_grid_can_stand (self->walk, place)
            && piena_object_holds_cell (object, self->map, whole, place.cell))
          g_array_append_val (places, place);
      }
}

/* Adds the place across the edge @edge of the object's cell @own, unless a wall is between them. */
static void
add_across (const PienaObjectIndex *self, const PienaObject *object, PienaCell own, int edge, GArray *places)
{
  PienaPlace place;

  if (piena_object_index_find_floor (self, object, piena_cell_across (own, edge), &place)
      && piena_walk_grid_can_stand (self->walk, place)
      && !(piena_walk_grid_get (self->walk, place).walls & 1 << (edge + 2) % 4)
      && fabs (piena_walk_grid_get_level (self->walk, place) - piena_map_get_object_level (self->map, object))
             <= PIENA_HEADROOM)
    g_array_append_val (places, place);
}

/* Along its four sides; a corner is no place to use something from. */
static void
add_beside (const PienaObjectIndex *self, const PienaObject *object, GArray *places)
{
  PienaArea area = piena_object_get_cells (object, self->map);

  for (int pie = area.pie; pie < area.pie + area.n_pie; pie += 1 + area.n_pie / MAX_SAMPLES)
    {
      add_across (self, object, PIENA_CELL (pie, area.na + area.n_na - 1), 2, places);
      add_across (self, object, PIENA_CELL (pie, area.na), 0, places);
    }
  for (int na = area.na; na < area.na + area.n_na; na += 1 + area.n_na / MAX_SAMPLES)
    {
      add_across (self, object, PIENA_CELL (area.pie + area.n_pie - 1, na), 1, places);
      add_across (self, object, PIENA_CELL (area.pie, na), 3, places);
    }
}

static void
add_entrances (const PienaObjectIndex *self, const PienaObject *object, GArray *places)
{
  gboolean is_entered =
      object->events[PIENA_EVENT_ENTER] || piena_object_get_role (object) == PIENA_ROLE_TELEPORT;
  gboolean is_person = piena_object_get_role (object) == PIENA_ROLE_NPC;
  guint before = places->len;

  if (!is_person)
    add_inside (self, object, places);
  if (places->len == before
      && (is_person || !is_entered || object->events[PIENA_EVENT_CLICK] || object->tile
          || piena_object_is_mask (object)))
    add_beside (self, object, places);
}

GArray *
piena_object_index_list_entrances (const PienaObjectIndex *self, const PienaObject *object)
{
  const GPtrArray *hotspots = object->tile || piena_object_is_mask (object)
                                  ? g_hash_table_lookup (self->hotspots, GUINT_TO_POINTER (object->id))
                                  : NULL;
  GArray *places = g_array_new (FALSE, FALSE, sizeof (PienaPlace));

  for (guint i = 0; hotspots && i < hotspots->len; i++)
    add_entrances (self, hotspots->pdata[i], places);
  if (!hotspots)
    add_entrances (self, object, places);
  return places;
}

static gboolean
is_set (const PienaProperty *target)
{
  return target && (target->type == PIENA_PROPERTY_STRING ? *target->text != '\0' : target->integer != 0);
}

gboolean
piena_object_index_find_arrival (const PienaObjectIndex *self, const PienaObject *teleport, PienaPlace *place)
{
  const PienaObject *target = piena_object_index_resolve (self, teleport, PIENA_KEY_TARGET);
  const PienaProperty *named = piena_properties_find (teleport->properties, PIENA_KEY_TARGET);
  const GPtrArray *spawns = self->lists[PIENA_ROLE_SPAWN];

  *place = PIENA_PLACE (PIENA_CELL (0, 0), 0);
  if (!target && piena_object_get_target_cell (teleport, &place->cell))
    {
      *place = piena_walk_grid_get_ground_floor (self->walk, place->cell);
      return TRUE;
    }
  if (!is_set (named) && piena_object_get_target_map (teleport) && spawns->len > 0)
    target = spawns->pdata[0];
  if (!target)
    return FALSE;

  *place = piena_object_index_get_place (self, target);
  if (target->tile && !piena_walk_grid_can_stand (self->walk, *place))
    {
      g_autoptr (GArray) entrances = piena_object_index_list_entrances (self, target);

      if (entrances->len > 0)
        *place = g_array_index (entrances, PienaPlace, 0);
    }
  return TRUE;
}

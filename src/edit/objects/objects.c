#include "edit/objects/objects.h"

#include "model/storeys.h"

#define MAX_GENERATIONS 256 /* a file may hold a ring of parents */

static GHashTable *
collect_ids (const GPtrArray *family)
{
  GHashTable *ids = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < family->len; i++)
    g_hash_table_insert (ids, GUINT_TO_POINTER (((PienaObject *) family->pdata[i])->id), family->pdata[i]);
  return ids;
}

/* @positions has each layer's place in the map, by its id. */
static int
compare_places (gconstpointer first, gconstpointer second, gpointer positions)
{
  const PienaObject *a = *(PienaObject *const *) first, *b = *(PienaObject *const *) second;

  if (a->layer == b->layer)
    return (a->order > b->order) - (a->order < b->order);
  return GPOINTER_TO_INT (g_hash_table_lookup (positions, GUINT_TO_POINTER (a->layer)))
         - GPOINTER_TO_INT (g_hash_table_lookup (positions, GUINT_TO_POINTER (b->layer)));
}

GPtrArray *
piena_family_new (PienaMap *map, const guint *ids, guint n_ids)
{
  GPtrArray *family = g_ptr_array_new_with_free_func ((GDestroyNotify) piena_object_unref);
  g_autoptr (GPtrArray) layers = piena_map_list_layers (map);
  g_autoptr (GPtrArray) found = g_ptr_array_new ();
  g_autoptr (GHashTable) members = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) positions = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < n_ids; i++)
    g_ptr_array_add (found, piena_map_get_object (map, ids[i]));
  for (guint i = 0; i < found->len; i++)
    {
      PienaObject *object = found->pdata[i];

      if (!object || !g_hash_table_add (members, object))
        continue;
      g_ptr_array_add (family, piena_object_ref (object));
      piena_map_find_children (map, object->id, found);
    }
  for (guint i = 0; i < layers->len; i++)
    g_hash_table_insert (positions, GUINT_TO_POINTER (piena_layer_get_id (layers->pdata[i])),
                         GUINT_TO_POINTER (i));
  g_ptr_array_sort_with_data (family, compare_places, positions);
  return family;
}

PienaLayer *
piena_family_find_lock (PienaMap *map, const GPtrArray *family)
{
  for (guint i = 0; i < family->len; i++)
    {
      PienaLayer *layer = piena_map_get_layer (map, ((PienaObject *) family->pdata[i])->layer);

      if (piena_layer_get_effect (layer).locked)
        return layer;
    }
  return NULL;
}

PienaArea
piena_map_get_object_area (PienaMap *map, const PienaObject *object)
{
  return piena_object_get_area (object, piena_map_get_element (map, object->tile), piena_map_get_grid (map));
}

PienaArea
piena_family_get_area (PienaMap *map, const GPtrArray *family)
{
  PienaArea area = { 0 };

  for (guint i = 0; i < family->len; i++)
    area = piena_area_union (area, piena_map_get_object_area (map, family->pdata[i]));
  return area;
}

void
piena_edit_move_family (PienaHistory *history, const GPtrArray *family, PienaSpot by, double levels)
{
  const double reach = PIENA_MAX_COORDINATE - 1;

  for (guint i = 0; i < family->len; i++)
    {
      const PienaObject *old = family->pdata[i];
      PienaSpot at = { CLAMP (old->at.pie + by.pie, -reach, reach),
                       CLAMP (old->at.na + by.na, -reach, reach) };
      double z = CLAMP (old->z + levels, -PIENA_MAX_LEVEL, PIENA_MAX_LEVEL);

      if (at.pie == old->at.pie && at.na == old->at.na && z == old->z)
        continue;

      PienaObject *object = piena_object_copy (old);
      object->at = at;
      object->z = z;
      piena_edit_set_object (history, object);
    }
}

void
piena_edit_remove_family (PienaHistory *history, const GPtrArray *family)
{
  /* From the end, so that a layer's list need not close up each time. */
  for (guint i = family->len; i-- > 0;)
    piena_edit_remove_object (history, ((PienaObject *) family->pdata[i])->id);
}

static const PienaObject *
find_head (GHashTable *members, const PienaObject *object)
{
  for (int i = 0; i < MAX_GENERATIONS && g_hash_table_contains (members, GUINT_TO_POINTER (object->parent));
       i++)
    object = g_hash_table_lookup (members, GUINT_TO_POINTER (object->parent));
  return object;
}

/* From `at` to the least Pie and Na of its points. */
static PienaSpot
get_least_point (const PienaObject *object)
{
  PienaSpot least = { 0, 0 };

  for (guint i = 0; !object->tile && object->points && i < object->points->len; i++)
    {
      PienaSpot point = g_array_index (object->points, PienaSpot, i);

      least = i == 0 ? point : PIENA_SPOT (MIN (least.pie, point.pie), MIN (least.na, point.na));
    }
  return least;
}

/* How far a mirrored instance and its parts have to move for its block to keep its first cell. */
static PienaSpot
get_instance_shift (PienaMap *map, const PienaObject *owner, PienaMirror mirror)
{
  g_autoptr (PienaObject) mirrored = piena_object_copy (owner);

  piena_object_mirror (mirrored, NULL, piena_map_get_grid (map), owner->at, mirror);

  PienaSpot before = get_least_point (owner), after = get_least_point (mirrored);
  return PIENA_SPOT (before.pie - after.pie, before.na - after.na);
}

void
piena_edit_flip_family (PienaHistory *history, const GPtrArray *family, PienaMirror mirror)
{
  PienaMap *map = piena_history_get_map (history);
  g_autoptr (GHashTable) members = collect_ids (family);

  for (guint i = 0; i < family->len; i++)
    {
      const PienaObject *old = family->pdata[i], *head = find_head (members, old);

      /* A picture turned upside down keeps its footprint, so its children have no reason to move. */
      if (mirror == PIENA_MIRROR_VERTICAL && head->tile && !old->tile)
        continue;

      /* A mask cannot stand on its head. */
      if (mirror == PIENA_MIRROR_VERTICAL && piena_object_is_mask (head))
        continue;

      PienaObject *object = piena_object_copy (old);
      if (mirror == PIENA_MIRROR_VERTICAL && head->tile)
        object->tile ^= PIENA_FLIP_V;
      else
        piena_object_mirror (object, piena_map_get_element (map, old->tile), piena_map_get_grid (map),
                             head->at, mirror);
      if (head->instance)
        {
          PienaSpot shift = get_instance_shift (map, head, mirror);

          object->at = PIENA_SPOT (object->at.pie + shift.pie, object->at.na + shift.na);
        }
      else if (old == head)
        {
          PienaSpot before = get_least_point (old), after = get_least_point (object);

          object->at =
              PIENA_SPOT (old->at.pie + (before.pie - after.pie), old->at.na + (before.na - after.na));
        }
      piena_edit_set_object (history, object);
    }
}

/* Parts have an order of their own, before all others. */
static gint64
get_first_order (PienaLayer *layer)
{
  const GPtrArray *objects = piena_layer_get_objects (layer);

  for (guint i = 0; i < objects->len; i++)
    if (((PienaObject *) objects->pdata[i])->order >= PIENA_END_OF_PART_ORDERS)
      return ((PienaObject *) objects->pdata[i])->order;
  return 0;
}

void
piena_edit_reorder_family (PienaHistory *history, const GPtrArray *family, gboolean to_front)
{
  for (guint i = 0; i < family->len; i++)
    {
      PienaObject *object = piena_object_copy (family->pdata[to_front ? i : family->len - 1 - i]);
      PienaLayer *layer = piena_map_get_layer (piena_history_get_map (history), object->layer);

      object->order = to_front ? piena_layer_next_order (layer) : get_first_order (layer) - 1;
      piena_edit_set_object (history, object);
    }
}

gboolean
piena_edit_set_parent (PienaHistory *history, guint id, guint parent)
{
  PienaMap *map = piena_history_get_map (history);
  g_autoptr (GPtrArray) family = piena_family_new (map, &id, 1);

  if (g_ptr_array_find (family, piena_map_get_object (map, parent), NULL))
    return FALSE;
  if (piena_map_get_object (map, id)->parent == parent)
    return TRUE;

  PienaObject *object = piena_object_copy (piena_map_get_object (map, id));
  object->parent = parent;
  piena_edit_set_object (history, object);
  return TRUE;
}

/* How well @object suits a hotspot on @area; 0 for not at all. */
static int
rate_host (PienaMap *map, const PienaObject *object, PienaArea area)
{
  const PienaElement *element = piena_map_get_element (map, object->tile);
  PienaArea own = piena_map_get_object_area (map, object);
  PienaArea near = piena_area_intersect (piena_area_grow (own, 1), area);

  if ((element ? piena_element_is_character (element) : !piena_object_is_mask (object))
      || near.n_pie != area.n_pie || near.n_na != area.n_na)
    return 0;

  gboolean building = own.n_pie > 1 && own.n_na > 1;
  if (piena_area_overlaps (own, area))
    return building ? 3 : own.n_pie * own.n_na >= area.n_pie * area.n_na;
  return building ? 2 : 0;
}

guint
piena_map_find_host (PienaMap *map, PienaArea area, double level)
{
  g_autoptr (GPtrArray) layers = piena_map_list_storey_layers (map, level);
  g_autoptr (GPtrArray) near = g_ptr_array_new ();
  guint host = 0;
  int best = 0;

  for (guint i = 0; i < layers->len; i++)
    if (piena_layer_get_layer_type (layers->pdata[i]) == PIENA_LAYER_OBJECTS
        && piena_layer_get_effect (layers->pdata[i]).visible)
      piena_map_find_objects (map, layers->pdata[i], piena_area_grow (area, 1), near);
  for (guint i = 0; i < near->len; i++)
    {
      int rating = rate_host (map, near->pdata[i], area);

      if (rating > best)
        host = ((PienaObject *) near->pdata[i])->id;
      best = MAX (best, rating);
    }
  return host;
}

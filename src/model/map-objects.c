/* A map's objects: finding, adding and replacing them. */
#include "model/map-private.h"

static int
compare_order (gconstpointer first, gconstpointer second)
{
  gint64 a = (*(PienaObject *const *) first)->order, b = (*(PienaObject *const *) second)->order;

  return (a > b) - (a < b);
}

void
piena_map_find_objects (PienaMap *self, PienaLayer *layer, PienaArea area, GPtrArray *found)
{
  g_autoptr (GPtrArray) near = g_ptr_array_new ();

  piena_layer_find_near (layer, piena_area_grow (area, self->registry.reach), near);
  g_ptr_array_sort (near, compare_order);
  for (guint i = 0; i < near->len; i++)
    {
      PienaObject *object = near->pdata[i];
      const PienaElement *element = piena_map_get_element (self, object->tile);

      if (piena_area_overlaps (area, piena_object_get_area (object, element, &self->info->grid)))
        g_ptr_array_add (found, object);
    }
}

PienaObject *
piena_map_get_object (PienaMap *self, guint id)
{
  return g_hash_table_lookup (self->registry.objects, GUINT_TO_POINTER (id));
}

guint
piena_map_count_objects (PienaMap *self)
{
  return g_hash_table_size (self->registry.objects);
}

PienaObject *
piena_map_resolve_object (PienaMap *self, const PienaObject *object)
{
  return piena_object_resolve (object, piena_map_get_element (self, object->tile), self->definitions);
}

double
piena_map_get_object_level (PienaMap *self, const PienaObject *object)
{
  double level = piena_map_get_level (self, piena_object_get_cell (object)) + object->z;

  for (PienaLayer *layer = piena_map_get_layer (self, object->layer); layer; layer = layer->parent)
    level += layer->info->level;
  return level;
}

guint
piena_map_new_object_id (PienaMap *self)
{
  return piena_registry_new_object_id (&self->registry);
}

void
piena_map_find_children (PienaMap *self, guint id, GPtrArray *found)
{
  GHashTable *children =
      g_hash_table_lookup (piena_registry_get_children (&self->registry), GUINT_TO_POINTER (id));
  GHashTableIter iter;
  gpointer key;

  if (!children)
    return;
  g_hash_table_iter_init (&iter, children);
  while (g_hash_table_iter_next (&iter, &key, NULL))
    {
      PienaObject *child = g_hash_table_lookup (self->registry.objects, key);

      if (child && child->parent == id)
        g_ptr_array_add (found, child);
    }
}

void
piena_map_swap_object (PienaMap *self, guint id, PienaObject **object)
{
  PienaObject *old = piena_map_get_object (self, id), *added = *object;
  PienaLayer *layer = added ? piena_map_get_layer (self, added->layer) : NULL;

  g_return_if_fail (!added || (added->id == id && layer && layer->type == PIENA_LAYER_OBJECTS));

  if (old && added && old->layer == added->layer && old->order == added->order)
    piena_layer_relink_object (layer, old, added);
  else
    {
      if (old)
        piena_layer_unlink_object (piena_map_get_layer (self, old->layer), old);
      if (added)
        piena_layer_link_object (layer, added);
    }
  if (added)
    piena_registry_enter_object (&self->registry, added);
  else
    g_hash_table_remove (self->registry.objects, GUINT_TO_POINTER (id));
  piena_registry_note_object (&self->registry, old, added);
  *object = old;
}

void
piena_map_add_object (PienaMap *self, PienaLayer *layer, PienaObject *object)
{
  g_return_if_fail (layer->registry == &self->registry && layer->type == PIENA_LAYER_OBJECTS);

  if (!object->id || piena_map_get_object (self, object->id))
    object->id = piena_map_new_object_id (self);
  object->layer = layer->id;
  object->order = piena_layer_next_order (layer);
  piena_layer_link_object (layer, object);
  piena_registry_enter_object (&self->registry, object);
  piena_registry_note_object (&self->registry, NULL, object);
}

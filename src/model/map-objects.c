/* How a map and its layers keep track of objects: by id, in file order and by place. */
#include "model/private.h"

/* Figures have any size, so they share one bucket that every search looks through. No chunk has this key. */
#define FIGURES GUINT_TO_POINTER (0x80008000u)

static gpointer
bucket_key (const PienaObject *object)
{
  return object->tile || object->figure == PIENA_FIGURE_POINT ? piena_chunk_key (piena_spot_cell (object->at))
                                                              : FIGURES;
}

static void
enter_bucket (PienaLayer *self, PienaObject *object)
{
  GPtrArray *bucket = g_hash_table_lookup (self->buckets, bucket_key (object));

  if (!bucket)
    g_hash_table_insert (self->buckets, bucket_key (object), bucket = g_ptr_array_new ());
  g_ptr_array_add (bucket, object);
}

static void
leave_bucket (PienaLayer *self, PienaObject *object)
{
  GPtrArray *bucket = g_hash_table_lookup (self->buckets, bucket_key (object));

  g_ptr_array_remove_fast (bucket, object);
  if (bucket->len == 0)
    g_hash_table_remove (self->buckets, bucket_key (object));
}

/* The position of the first object whose order is not below @order. */
static guint
find_position (PienaLayer *self, gint64 order)
{
  guint low = 0, high = self->objects->len;

  if (order >= piena_layer_next_order (self))
    return high;
  while (low < high)
    {
      guint middle = (low + high) / 2;

      if (((PienaObject *) self->objects->pdata[middle])->order < order)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

static guint
position_of (PienaLayer *self, const PienaObject *object)
{
  guint at = find_position (self, object->order);

  /* Two objects share an order for a moment while they change places. */
  while (self->objects->pdata[at] != object)
    at++;
  return at;
}

void
piena_layer_link_object (PienaLayer *self, PienaObject *object)
{
  g_ptr_array_insert (self->objects, (int) find_position (self, object->order), object);
  enter_bucket (self, object);
}

void
piena_layer_unlink_object (PienaLayer *self, PienaObject *object)
{
  g_ptr_array_steal_index (self->objects, position_of (self, object));
  leave_bucket (self, object);
}

void
piena_layer_relink_object (PienaLayer *self, PienaObject *old, PienaObject *object)
{
  self->objects->pdata[position_of (self, old)] = object;
  leave_bucket (self, old);
  enter_bucket (self, object);
}

const GPtrArray *
piena_layer_get_objects (PienaLayer *self)
{
  return self->objects;
}

gint64
piena_layer_next_order (PienaLayer *self)
{
  return self->objects->len ? ((PienaObject *) self->objects->pdata[self->objects->len - 1])->order + 1 : 0;
}

static void
search_bucket (const GPtrArray *bucket, PienaArea area, GPtrArray *found)
{
  for (guint i = 0; bucket && i < bucket->len; i++)
    if (piena_area_contains (area, piena_spot_cell (((PienaObject *) bucket->pdata[i])->at)))
      g_ptr_array_add (found, bucket->pdata[i]);
}

/* Leaves out the bucket of figures. */
static void
search_chunks (PienaLayer *self, PienaArea area, GPtrArray *found)
{
  PienaArea chunks =
      piena_area_between (PIENA_CELL (area.pie >> PIENA_CHUNK_SHIFT, area.na >> PIENA_CHUNK_SHIFT),
                          PIENA_CELL ((area.pie + area.n_pie - 1) >> PIENA_CHUNK_SHIFT,
                                      (area.na + area.n_na - 1) >> PIENA_CHUNK_SHIFT));

  if ((gint64) chunks.n_pie * chunks.n_na > g_hash_table_size (self->buckets))
    {
      GHashTableIter iter;
      gpointer key, bucket;

      g_hash_table_iter_init (&iter, self->buckets);
      while (g_hash_table_iter_next (&iter, &key, &bucket))
        if (key != FIGURES && piena_area_overlaps (area, piena_chunk_area (piena_chunk_key_cell (key))))
          search_bucket (bucket, area, found);
      return;
    }
  PIENA_FOR_CELLS (chunk, chunks)
    {
      PienaCell first = { chunk.pie * PIENA_CHUNK_SIZE, chunk.na * PIENA_CHUNK_SIZE };
      search_bucket (g_hash_table_lookup (self->buckets, piena_chunk_key (first)), area, found);
    }
}

void
piena_layer_find_objects (PienaLayer *self, PienaArea area, GPtrArray *found)
{
  search_chunks (self, area, found);
  search_bucket (g_hash_table_lookup (self->buckets, FIGURES), area, found);
}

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
  GPtrArray *figures = g_hash_table_lookup (layer->buckets, FIGURES);

  search_chunks (layer, piena_area_grow (area, self->reach), near);
  if (figures)
    g_ptr_array_extend (near, figures, NULL, NULL);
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
  return g_hash_table_lookup (self->objects, GUINT_TO_POINTER (id));
}

guint
piena_map_count_objects (PienaMap *self)
{
  return g_hash_table_size (self->objects);
}

double
piena_map_get_object_level (PienaMap *self, const PienaObject *object)
{
  return piena_map_get_level (self, piena_object_get_cell (object)) + object->z;
}

static gboolean
is_taken (gpointer table, guint id)
{
  return g_hash_table_contains (table, GUINT_TO_POINTER (id));
}

static guint
new_id (PienaMap *self, guint *largest, PienaIdRun *run, GHashTable *taken)
{
  if (self->counters.policy == PIENA_IDS_IN_RUNS)
    return piena_id_run_take (run, is_taken, taken);

  /* A file may hold the largest id; then the gaps below it are used. */
  do
    *largest = *largest >= PIENA_MAX_ID ? 1 : *largest + 1;
  while (is_taken (taken, *largest));
  return *largest;
}

guint
piena_map_new_object_id (PienaMap *self)
{
  return new_id (self, &self->counters.object, &self->counters.objects, self->objects);
}

static void
enter_child (gpointer id, gpointer object, gpointer children)
{
  gpointer parent = GUINT_TO_POINTER (((PienaObject *) object)->parent);

  if (!parent)
    return;
  if (!g_hash_table_contains (children, parent))
    g_hash_table_insert (children, parent, g_hash_table_new (NULL, NULL));
  g_hash_table_add (g_hash_table_lookup (children, parent), id);
}

static void
enter_object (PienaMap *self, PienaObject *object)
{
  g_hash_table_insert (self->objects, GUINT_TO_POINTER (object->id), object);
  self->counters.object = MAX (self->counters.object, object->id);
  if (self->children)
    enter_child (GUINT_TO_POINTER (object->id), object, self->children);
}

void
piena_map_find_children (PienaMap *self, guint id, GPtrArray *found)
{
  if (!self->children)
    {
      self->children = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_hash_table_unref);
      g_hash_table_foreach (self->objects, enter_child, self->children);
    }

  GHashTable *children = g_hash_table_lookup (self->children, GUINT_TO_POINTER (id));
  GHashTableIter iter;
  gpointer key;

  if (!children)
    return;
  g_hash_table_iter_init (&iter, children);
  while (g_hash_table_iter_next (&iter, &key, NULL))
    {
      PienaObject *child = g_hash_table_lookup (self->objects, key);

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
    enter_object (self, added);
  else
    g_hash_table_remove (self->objects, GUINT_TO_POINTER (id));
  piena_map_note_object (self, old, added);
  *object = old;
}

void
piena_map_add_object (PienaMap *self, PienaLayer *layer, PienaObject *object)
{
  g_return_if_fail (layer->map == self && layer->type == PIENA_LAYER_OBJECTS);

  if (!object->id || piena_map_get_object (self, object->id))
    object->id = piena_map_new_object_id (self);
  object->layer = layer->id;
  object->order = piena_layer_next_order (layer);
  piena_layer_link_object (layer, object);
  enter_object (self, object);
  piena_map_note_object (self, NULL, object);
}

void
piena_map_attach_layer (PienaMap *self, PienaLayer *layer)
{
  if (!layer->id || piena_map_get_layer (self, layer->id))
    layer->id = new_id (self, &self->counters.layer, &self->counters.layers, self->layers);
  self->counters.layer = MAX (self->counters.layer, layer->id);
  layer->map = self;
  g_hash_table_insert (self->layers, GUINT_TO_POINTER (layer->id), layer);

  for (guint i = 0; i < layer->objects->len; i++)
    {
      PienaObject *object = layer->objects->pdata[i];
      gboolean taken = piena_map_get_object (self, object->id) != NULL;

      if (taken || object->layer != layer->id)
        {
          g_autoptr (PienaObject) old = object;

          object = piena_object_copy (old);
          object->layer = layer->id;
          object->id = taken ? piena_map_new_object_id (self) : old->id;
          piena_layer_relink_object (layer, old, object);
        }
      enter_object (self, object);
    }
  for (guint i = 0; i < layer->children->len; i++)
    piena_map_attach_layer (self, layer->children->pdata[i]);
}

void
piena_map_detach_layer (PienaMap *self, PienaLayer *layer)
{
  for (guint i = 0; i < layer->children->len; i++)
    piena_map_detach_layer (self, layer->children->pdata[i]);
  for (guint i = 0; i < layer->objects->len; i++)
    g_hash_table_remove (self->objects, GUINT_TO_POINTER (((PienaObject *) layer->objects->pdata[i])->id));
  g_hash_table_remove (self->layers, GUINT_TO_POINTER (layer->id));
  layer->map = NULL;
}

/* How a layer keeps its objects: in file order, and by place. */
#include "model/layer-private.h"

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

const GPtrArray *
piena_layer_get_figures (PienaLayer *self)
{
  return g_hash_table_lookup (self->buckets, FIGURES);
}

gint64
piena_layer_next_order (PienaLayer *self)
{
  const PienaObject *last = self->objects->len ? self->objects->pdata[self->objects->len - 1] : NULL;

  return last && last->order >= PIENA_END_OF_PART_ORDERS ? last->order + 1 : 0;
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

void
piena_layer_find_near (PienaLayer *self, PienaArea area, GPtrArray *found)
{
  GPtrArray *figures = g_hash_table_lookup (self->buckets, FIGURES);

  search_chunks (self, area, found);
  if (figures)
    g_ptr_array_extend (found, figures, NULL, NULL);
}

#include "model/registry.h"

#include "model/cells.h"

static void
clear_object_change (gpointer data)
{
  PienaObjectChange *change = data;

  piena_object_unref (change->before);
  piena_object_unref (change->after);
}

static void
change_init (PienaChange *change)
{
  change->flags = 0;
  change->areas = g_array_new (FALSE, FALSE, sizeof (PienaAreaChange));
  change->objects = g_array_new (FALSE, FALSE, sizeof (PienaObjectChange));
  change->elements = g_array_new (FALSE, FALSE, sizeof (PienaTile));
  g_array_set_clear_func (change->objects, clear_object_change);
}

static void
change_clear (PienaChange *change)
{
  g_array_unref (change->areas);
  g_array_unref (change->objects);
  g_array_unref (change->elements);
}

static void
thaw (gpointer object)
{
  g_object_thaw_notify (object);
  g_object_unref (object);
}

void
piena_registry_init (PienaRegistry *self, PienaMap *map, guint changed_signal)
{
  *self = (PienaRegistry){
    .map = map,
    .changed_signal = changed_signal,
    .layers = g_hash_table_new (NULL, NULL),
    .objects = g_hash_table_new (NULL, NULL),
    .reach = 1,
    .frozen = g_ptr_array_new_with_free_func (thaw),
  };
  change_init (&self->change);
}

void
piena_registry_clear (PienaRegistry *self)
{
  g_ptr_array_unref (self->frozen);
  g_hash_table_unref (self->layers);
  g_hash_table_unref (self->objects);
  g_clear_pointer (&self->children, g_hash_table_unref);
  change_clear (&self->change);
}

static gboolean
is_observed (PienaRegistry *self)
{
  return self
         && (self->change.flags || g_signal_has_handler_pending (self->map, self->changed_signal, 0, TRUE));
}

void
piena_registry_note (PienaRegistry *self, PienaChangeFlags flags)
{
  if (is_observed (self))
    self->change.flags |= flags;
}

void
piena_registry_notify (PienaRegistry *self, gpointer object, GParamSpec *property)
{
  if (is_observed (self) && !g_ptr_array_find (self->frozen, object, NULL))
    {
      g_object_freeze_notify (object);
      g_ptr_array_add (self->frozen, g_object_ref (object));
    }
  g_object_notify_by_pspec (object, property);
}

void
piena_registry_note_object (PienaRegistry *self, PienaObject *before, PienaObject *after)
{
  if (!is_observed (self))
    return;

  PienaObjectChange change = { piena_object_ref (before), piena_object_ref (after) };
  self->change.flags |= PIENA_CHANGE_OBJECTS;
  g_array_append_val (self->change.objects, change);
}

void
piena_registry_enter_element (PienaRegistry *self, guint slot, const PienaElement *element)
{
  PienaArea ground = piena_element_get_ground (element, 0);

  self->counters.next_element[slot] = MAX (self->counters.next_element[slot], element->id + 1);
  self->reach = MAX (self->reach, MAX (ground.n_pie, ground.n_na));
}

void
piena_registry_note_element (PienaRegistry *self, PienaTile tile, const PienaElement *element)
{
  if (self && element)
    piena_registry_enter_element (self, piena_tile_slot (tile), element);
  if (!is_observed (self))
    return;
  self->change.flags |= PIENA_CHANGE_ELEMENTS;
  g_array_append_val (self->change.elements, tile);
}

void
piena_registry_note_area (PienaRegistry *self, guint layer, PienaArea area)
{
  if (piena_area_is_empty (area) || !is_observed (self))
    return;

  GArray *areas = self->change.areas;
  PienaAreaChange change = { layer, area };
  PienaAreaChange *last = areas->len ? &g_array_index (areas, PienaAreaChange, areas->len - 1) : NULL;

  self->change.flags |= layer ? PIENA_CHANGE_CELLS : PIENA_CHANGE_ELEVATION;
  if (last && last->layer == change.layer
      && piena_area_overlaps (last->area, piena_chunk_area (PIENA_CELL (area.pie, area.na)))
      && piena_area_overlaps (piena_area_grow (last->area, 1), area))
    last->area = piena_area_union (last->area, area);
  else
    g_array_append_val (areas, change);
}

void
piena_registry_flush (PienaRegistry *self)
{
  if (!self->change.flags)
    return;

  PienaChange change = self->change;
  g_autoptr (GPtrArray) frozen = self->frozen;
  self->frozen = g_ptr_array_new_with_free_func (thaw);
  change_init (&self->change);
  g_signal_emit (self->map, self->changed_signal, 0, &change);
  change_clear (&change);
}

static gboolean
is_taken (gpointer table, guint id)
{
  return g_hash_table_contains (table, GUINT_TO_POINTER (id));
}

static guint
new_id (PienaRegistry *self, guint *largest, PienaIdRun *run, GHashTable *taken)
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
piena_registry_new_object_id (PienaRegistry *self)
{
  return new_id (self, &self->counters.object, &self->counters.objects, self->objects);
}

guint
piena_registry_new_layer_id (PienaRegistry *self)
{
  return new_id (self, &self->counters.layer, &self->counters.layers, self->layers);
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

void
piena_registry_enter_object (PienaRegistry *self, PienaObject *object)
{
  g_hash_table_insert (self->objects, GUINT_TO_POINTER (object->id), object);
  self->counters.object = MAX (self->counters.object, object->id);
  if (self->children)
    enter_child (GUINT_TO_POINTER (object->id), object, self->children);
}

GHashTable *
piena_registry_get_children (PienaRegistry *self)
{
  if (!self->children)
    {
      self->children = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_hash_table_unref);
      g_hash_table_foreach (self->objects, enter_child, self->children);
    }
  return self->children;
}

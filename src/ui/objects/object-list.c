#include "ui/objects/object-list.h"

#include "ui/widgets/form.h"

struct _PienaObjectList
{
  GObject parent_instance;
  PienaMap *map;
  GPtrArray *objects;
};

static void list_model_init (GListModelInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (PienaObjectList, piena_object_list, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

static char *
dup_label (PienaObjectList *self, const PienaObject *object)
{
  return piena_object_dup_label (object, piena_map_get_element (self->map, object->tile));
}

static GType
get_item_type (GListModel *model)
{
  return GTK_TYPE_STRING_OBJECT;
}

static guint
get_n_items (GListModel *model)
{
  return PIENA_OBJECT_LIST (model)->objects->len;
}

static gpointer
get_item (GListModel *model, guint position)
{
  if (position >= get_n_items (model))
    return NULL;

  const PienaObject *object = piena_object_list_get (PIENA_OBJECT_LIST (model), position);
  PienaCell cell = piena_spot_cell (object->at);
  g_autofree char *label = g_strdelimit (dup_label (PIENA_OBJECT_LIST (model), object), "\r\n", ' ');
  g_autofree char *text = g_strdup_printf ("%s  (%d, %d)", label, cell.pie, cell.na);
  return gtk_string_object_new (text);
}

static void
list_model_init (GListModelInterface *iface)
{
  iface->get_item_type = get_item_type;
  iface->get_n_items = get_n_items;
  iface->get_item = get_item;
}

static void
piena_object_list_finalize (GObject *object)
{
  g_clear_object (&PIENA_OBJECT_LIST (object)->map);
  g_ptr_array_unref (PIENA_OBJECT_LIST (object)->objects);
  G_OBJECT_CLASS (piena_object_list_parent_class)->finalize (object);
}

static void
piena_object_list_class_init (PienaObjectListClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = piena_object_list_finalize;
}

static void
piena_object_list_init (PienaObjectList *self)
{
  self->objects = g_ptr_array_new_with_free_func ((GDestroyNotify) piena_object_unref);
}

static gboolean
matches (PienaObjectList *self, const PienaObject *object, const char *search)
{
  g_autofree char *label = dup_label (self, object);
  const PienaElement *element = piena_map_get_element (self->map, object->tile);

  return piena_text_matches (search, label) || piena_text_matches (search, object->class_name)
         || (element && piena_text_matches (search, element->name))
         || g_ascii_strtoull (search + (*search == '#'), NULL, 10) == object->id;
}

void
piena_object_list_fill (PienaObjectList *self, PienaMap *map, const char *search)
{
  g_autoptr (GPtrArray) old = g_steal_pointer (&self->objects);
  g_autoptr (GPtrArray) layers = map ? piena_map_list_layers (map) : g_ptr_array_new ();
  guint head = 0, tail = 0;

  g_set_object (&self->map, map);
  piena_object_list_init (self);
  for (guint i = layers->len; i-- > 0;)
    {
      const GPtrArray *objects = piena_layer_get_objects (layers->pdata[i]);

      for (guint j = 0; j < objects->len; j++)
        if (!*search || matches (self, objects->pdata[j], search))
          g_ptr_array_add (self->objects, piena_object_ref (objects->pdata[j]));
    }

  /* Announcing only what differs keeps the list's place. */
  guint count = self->objects->len, shorter = MIN (old->len, count);
  while (head < shorter && old->pdata[head] == self->objects->pdata[head])
    head++;
  while (head + tail < shorter && old->pdata[old->len - 1 - tail] == self->objects->pdata[count - 1 - tail])
    tail++;
  if (head + tail < MAX (old->len, count))
    g_list_model_items_changed (G_LIST_MODEL (self), head, old->len - head - tail, count - head - tail);
}

const PienaObject *
piena_object_list_get (PienaObjectList *self, guint position)
{
  return self->objects->pdata[position];
}

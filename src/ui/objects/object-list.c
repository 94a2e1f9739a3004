#include "ui/objects/object-list.h"

#include "model/building/figures.h"
#include "tables/value-text.h"
#include "ui/widgets/form.h"

struct _PienaObjectList
{
  GObject parent_instance;
  PienaMap *map;
  GPtrArray *objects;
  guint64 palettes_state; /* rows show names and classes from elements too */
};

static void list_model_init (GListModelInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (PienaObjectList, piena_object_list, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

static char *
dup_label (PienaObjectList *self, const PienaObject *object)
{
  return piena_object_dup_label (object, piena_map_get_element (self->map, object->tile));
}

static const char *
get_class (PienaObjectList *self, const PienaObject *object)
{
  return piena_object_get_class (object, piena_map_get_element (self->map, object->tile));
}

/* As "loot: potion, gold: 5". */
static void
append_values (GString *text, PienaObjectList *self, const PienaObject *object, const char *between)
{
  PienaValueContext context = { .definitions = piena_map_get_definitions (self->map), .map = self->map };

  for (guint i = 0; i < piena_properties_count (object->properties); i++)
    {
      const PienaProperty *value = object->properties->pdata[i];
      g_autofree char *label = piena_value_dup_label (
          piena_definitions_find_field (context.definitions, get_class (self, object), value->name), value,
          &context);

      g_string_append_printf (text, "%s%s: %s", i ? between : "", value->name, label);
    }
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
  PienaCell cell = piena_object_get_cell (object);
  g_autofree char *label = dup_label (PIENA_OBJECT_LIST (model), object);
  const char *class_name = get_class (PIENA_OBJECT_LIST (model), object);
  g_autoptr (GString) text = g_string_new (NULL);

  g_string_printf (text, "%s  (%d, %d)", label, cell.pie, cell.na);
  if (class_name && !g_str_equal (class_name, label))
    g_string_append_printf (text, "  ·  %s", class_name);
  if (piena_properties_count (object->properties) > 0)
    append_values (g_string_append (text, "  ·  "), PIENA_OBJECT_LIST (model), object, ", ");
  return gtk_string_object_new (g_strdelimit (text->str, "\r\n", ' '));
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

/* Also those that it extends, so that a search for NPCs finds monsters. */
static gboolean
class_matches (PienaObjectList *self, const char *name, const char *search)
{
  const PienaDefinitions *definitions = piena_map_get_definitions (self->map);

  if (!name || !definitions)
    return piena_text_matches (search, name);

  g_autoptr (GPtrArray) lineage = piena_definitions_list_lineage (definitions, name);
  for (guint i = 1; i < lineage->len; i++)
    if (piena_text_matches (search, ((PienaClass *) lineage->pdata[i])->name))
      return TRUE;
  return piena_text_matches (search, name);
}

/* Inherited ones too. */
static gboolean
values_match (PienaObjectList *self, const PienaObject *object, const char *search)
{
  g_autoptr (PienaObject) resolved = piena_map_resolve_object (self->map, object);

  if (!resolved->properties)
    return FALSE;

  g_autoptr (GString) text = g_string_new (NULL);
  append_values (text, self, resolved, "\n");
  return piena_text_matches (search, text->str);
}

static gboolean
matches (PienaObjectList *self, const PienaObject *object, const char *search)
{
  g_autofree char *label = dup_label (self, object);
  const PienaElement *element = piena_map_get_element (self->map, object->tile);

  return piena_text_matches (search, label) || class_matches (self, get_class (self, object), search)
         || (element && piena_text_matches (search, element->name))
         || g_ascii_strtoull (search + (*search == '#'), NULL, 10) == object->id
         || values_match (self, object, search);
}

static guint64
get_palettes_state (PienaMap *map)
{
  guint64 state = 0;

  for (guint i = 0; map && i < piena_map_count_palettes (map); i++)
    state = state * 1000003 + piena_palette_get_revision (piena_map_get_nth_palette (map, i));
  return state;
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
        if (!piena_map_is_built_part (map, objects->pdata[j])
            && (!*search || matches (self, objects->pdata[j], search)))
          g_ptr_array_add (self->objects, piena_object_ref (objects->pdata[j]));
    }

  /* Announcing only what differs keeps the list's place. */
  guint count = self->objects->len,
        shorter = self->palettes_state == get_palettes_state (map) ? MIN (old->len, count) : 0;
  self->palettes_state = get_palettes_state (map);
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

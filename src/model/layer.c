#include "model/layer-private.h"
#include "model/rule.h"

static void list_model_init (GListModelInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (PienaLayer, piena_layer, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

enum
{
  PROP_NAME = 1,
  PROP_VISIBLE,
  PROP_LOCKED,
  PROP_OPACITY,
  N_PROPS,
};

static GParamSpec *properties[N_PROPS];

PienaLayerInfo *
piena_layer_info_copy (const PienaLayerInfo *info)
{
  PienaLayerInfo *copy = g_memdup2 (info, sizeof *info);

  copy->name = g_strdup (info->name ?: "");
  copy->class_name = g_strdup (info->class_name);
  copy->blend = g_strdup (info->blend);
  copy->region.kind = g_strdup (info->region.kind);
  piena_image_ref (copy->image);
  piena_layer_rules_ref (copy->rules);
  piena_properties_ref (copy->properties);
  piena_extra_ref (copy->extra);
  return copy;
}

void
piena_layer_info_free (PienaLayerInfo *info)
{
  g_free (info->name);
  g_free (info->class_name);
  g_free (info->blend);
  g_free (info->region.kind);
  piena_image_unref (info->image);
  piena_layer_rules_unref (info->rules);
  piena_properties_unref (info->properties);
  g_clear_pointer (&info->extra, g_variant_unref);
  g_free (info);
}

static GType
get_item_type (GListModel *model)
{
  return PIENA_TYPE_LAYER;
}

static guint
get_n_items (GListModel *model)
{
  return PIENA_LAYER (model)->children->len;
}

static gpointer
get_item (GListModel *model, guint position)
{
  GPtrArray *children = PIENA_LAYER (model)->children;

  return position < children->len ? g_object_ref (children->pdata[position]) : NULL;
}

static void
list_model_init (GListModelInterface *iface)
{
  iface->get_item_type = get_item_type;
  iface->get_n_items = get_n_items;
  iface->get_item = get_item;
}

static void
piena_layer_finalize (GObject *object)
{
  PienaLayer *self = PIENA_LAYER (object);

  for (guint i = 0; i < self->children->len; i++)
    PIENA_LAYER (self->children->pdata[i])->parent = NULL;
  piena_layer_info_free (self->info);
  g_clear_pointer (&self->cells, piena_cells_free);
  g_ptr_array_unref (self->children);
  g_ptr_array_unref (self->objects);
  g_hash_table_unref (self->buckets);
  G_OBJECT_CLASS (piena_layer_parent_class)->finalize (object);
}

static void
piena_layer_get_property (GObject *object, guint id, GValue *value, GParamSpec *property)
{
  const PienaLayerInfo *info = PIENA_LAYER (object)->info;

  if (id == PROP_NAME)
    g_value_set_string (value, info->name);
  else if (id == PROP_OPACITY)
    g_value_set_double (value, info->opacity);
  else
    g_value_set_boolean (value, id == PROP_VISIBLE ? info->visible : info->locked);
}

static void
piena_layer_class_init (PienaLayerClass *klass)
{
  const GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;

  G_OBJECT_CLASS (klass)->get_property = piena_layer_get_property;
  G_OBJECT_CLASS (klass)->finalize = piena_layer_finalize;
  properties[PROP_NAME] = g_param_spec_string ("name", NULL, NULL, "", flags);
  properties[PROP_VISIBLE] = g_param_spec_boolean ("visible", NULL, NULL, TRUE, flags);
  properties[PROP_LOCKED] = g_param_spec_boolean ("locked", NULL, NULL, FALSE, flags);
  properties[PROP_OPACITY] = g_param_spec_double ("opacity", NULL, NULL, 0, 1, 1, flags);
  g_object_class_install_properties (G_OBJECT_CLASS (klass), N_PROPS, properties);
}

static void
piena_layer_init (PienaLayer *self)
{
  self->children = g_ptr_array_new_with_free_func (g_object_unref);
  self->objects = g_ptr_array_new_with_free_func ((GDestroyNotify) piena_object_unref);
  self->buckets = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref);
}

static PienaLayer *
new_with_info (PienaLayerType type, guint id, const PienaLayerInfo *info)
{
  PienaLayer *self = g_object_new (PIENA_TYPE_LAYER, NULL);

  self->id = id;
  self->type = type;
  self->info = piena_layer_info_copy (info);
  return self;
}

PienaLayer *
piena_layer_new (PienaLayerType type, guint id, const char *name)
{
  PienaLayerInfo info = {
    .name = (char *) name, .visible = TRUE, .opacity = 1, .scale = { 1, 1 }, .region.cost = 1
  };
  PienaLayer *self = new_with_info (type, id, &info);

  if (type == PIENA_LAYER_TILES || type == PIENA_LAYER_WALK)
    self->cells = piena_cells_new ();
  return self;
}

PienaLayer *
piena_layer_copy (PienaLayer *self)
{
  PienaLayer *copy = new_with_info (self->type, self->id, self->info);

  if (self->cells)
    copy->cells = piena_cells_copy (self->cells);
  for (guint i = 0; i < self->objects->len; i++)
    piena_layer_link_object (copy, piena_object_ref (self->objects->pdata[i]));
  for (guint i = 0; i < self->children->len; i++)
    {
      g_autoptr (PienaLayer) child = piena_layer_copy (self->children->pdata[i]);
      piena_layer_insert (copy, -1, child);
    }
  return copy;
}

guint
piena_layer_get_id (PienaLayer *self)
{
  return self->id;
}

PienaLayerType
piena_layer_get_layer_type (PienaLayer *self)
{
  return self->type;
}

PienaMap *
piena_layer_get_map (PienaLayer *self)
{
  return self->registry ? self->registry->map : NULL;
}

PienaLayer *
piena_layer_get_parent (PienaLayer *self)
{
  return self->parent;
}

guint
piena_layer_get_position (PienaLayer *self)
{
  guint position = 0;

  if (self->parent)
    g_ptr_array_find (self->parent->children, self, &position);
  return position;
}

PienaLayerInfo *
piena_layer_get_info (PienaLayer *self)
{
  return self->info;
}

PienaCells *
piena_layer_get_cells (PienaLayer *self)
{
  return self->cells;
}

static guint32
multiply_tints (guint32 a, guint32 b)
{
  guint32 product = 0;

  if (!a || !b)
    return a | b;
  for (int shift = 0; shift < 32; shift += 8)
    product |= ((a >> shift & 0xff) * (b >> shift & 0xff) + 127) / 255 << shift;
  return product;
}

PienaLayerEffect
piena_layer_get_effect (PienaLayer *self)
{
  PienaLayerEffect effect = { .visible = TRUE, .opacity = 1 };

  for (const PienaLayer *layer = self; layer; layer = layer->parent)
    {
      const PienaLayerInfo *info = layer->info;

      effect.visible = effect.visible && info->visible;
      effect.locked = effect.locked || info->locked;
      effect.opacity *= info->opacity;
      effect.level += info->level;
      effect.offset = PIENA_POINT (effect.offset.x + info->offset.x, effect.offset.y + info->offset.y);
      effect.tint = multiply_tints (effect.tint, info->tint);
    }
  return effect;
}

const GPtrArray *
piena_layer_get_children (PienaLayer *self)
{
  return self->children;
}

/* Enters a layer and all that it holds in a map. */
static void
attach (PienaRegistry *registry, PienaLayer *layer)
{
  if (!layer->id || g_hash_table_contains (registry->layers, GUINT_TO_POINTER (layer->id)))
    layer->id = piena_registry_new_layer_id (registry);
  registry->counters.layer = MAX (registry->counters.layer, layer->id);
  layer->registry = registry;
  g_hash_table_insert (registry->layers, GUINT_TO_POINTER (layer->id), layer);

  for (guint i = 0; i < layer->objects->len; i++)
    {
      PienaObject *object = layer->objects->pdata[i];
      gboolean taken = g_hash_table_contains (registry->objects, GUINT_TO_POINTER (object->id));

      if (taken || object->layer != layer->id)
        {
          g_autoptr (PienaObject) old = object;

          object = piena_object_copy (old);
          object->layer = layer->id;
          object->id = taken ? piena_registry_new_object_id (registry) : old->id;
          piena_layer_relink_object (layer, old, object);
        }
      piena_registry_enter_object (registry, object);
    }
  for (guint i = 0; i < layer->children->len; i++)
    attach (registry, layer->children->pdata[i]);
}

static void
detach (PienaRegistry *registry, PienaLayer *layer)
{
  for (guint i = 0; i < layer->children->len; i++)
    detach (registry, layer->children->pdata[i]);
  for (guint i = 0; i < layer->objects->len; i++)
    g_hash_table_remove (registry->objects,
                         GUINT_TO_POINTER (((PienaObject *) layer->objects->pdata[i])->id));
  g_hash_table_remove (registry->layers, GUINT_TO_POINTER (layer->id));
  layer->registry = NULL;
}

void
piena_layer_insert (PienaLayer *group, int position, PienaLayer *child)
{
  g_return_if_fail (group->type == PIENA_LAYER_GROUP && !child->parent);

  guint at = MIN ((guint) position, group->children->len);
  g_ptr_array_insert (group->children, (int) at, g_object_ref (child));
  child->parent = group;
  if (group->registry)
    attach (group->registry, child);
  piena_registry_note (group->registry, PIENA_CHANGE_LAYERS);
  g_list_model_items_changed (G_LIST_MODEL (group), at, 0, 1);
}

void
piena_layer_remove (PienaLayer *child)
{
  g_return_if_fail (child->parent);

  PienaLayer *group = child->parent;
  guint at = piena_layer_get_position (child);
  if (group->registry)
    detach (group->registry, child);
  child->parent = NULL;
  g_ptr_array_remove_index (group->children, at);
  piena_registry_note (group->registry, PIENA_CHANGE_LAYERS);
  g_list_model_items_changed (G_LIST_MODEL (group), at, 1, 0);
}

void
piena_layer_swap_info (PienaLayer *self, PienaLayerInfo **info)
{
  PIENA_SWAP (self->info, *info);
  piena_registry_note (self->registry, PIENA_CHANGE_LAYER_INFO);

  const PienaLayerInfo *old = *info, *now = self->info;
  const gboolean differs[N_PROPS] = {
    [PROP_NAME] = !g_str_equal (old->name, now->name),
    [PROP_VISIBLE] = !old->visible != !now->visible,
    [PROP_LOCKED] = !old->locked != !now->locked,
    [PROP_OPACITY] = old->opacity != now->opacity,
  };
  for (int id = PROP_NAME; id < N_PROPS; id++)
    if (differs[id])
      piena_registry_notify (self->registry, self, properties[id]);
}

#include "model/palette-private.h"
#include "model/rule.h"
#include "model/words.h"

static void list_model_init (GListModelInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (PienaPalette, piena_palette, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

/* Runs of ids need free places to jump to, so they fill only a part of what a tile can name. */
#define MAX_ELEMENTS_IN_RUNS (PIENA_MAX_ELEMENT_ID / 2)

enum
{
  PROP_NAME = 1,
  PROP_LABEL,
  N_PROPS,
};

static GParamSpec *properties[N_PROPS];
static int last_revision;

static GArray *
owning_array (guint item_size, GDestroyNotify clear)
{
  GArray *array = g_array_new (FALSE, TRUE, item_size);

  g_array_set_clear_func (array, clear);
  return array;
}

static void
clear_terrain (gpointer data)
{
  PienaTerrain *terrain = data;

  g_free (terrain->name);
  piena_properties_unref (terrain->properties);
  g_clear_pointer (&terrain->extra, g_variant_unref);
}

static void
clear_terrain_set (gpointer data)
{
  PienaTerrainSet *set = data;

  g_free (set->name);
  g_clear_pointer (&set->terrains, g_array_unref);
  piena_properties_unref (set->properties);
  g_clear_pointer (&set->extra, g_variant_unref);
}

static void
clear_stamp (gpointer data)
{
  PienaStamp *stamp = data;

  g_free (stamp->name);
  g_clear_object (&stamp->map);
}

GArray *
piena_terrains_new (void)
{
  return owning_array (sizeof (PienaTerrain), clear_terrain);
}

static PienaTerrainSet
copy_terrain_set (PienaTerrainSet set)
{
  const GArray *terrains = set.terrains;

  set.name = g_strdup (set.name);
  set.terrains = piena_terrains_new ();
  piena_properties_ref (set.properties);
  piena_extra_ref (set.extra);
  for (guint i = 0; i < terrains->len; i++)
    {
      PienaTerrain terrain = g_array_index (terrains, PienaTerrain, i);

      terrain.name = g_strdup (terrain.name);
      piena_properties_ref (terrain.properties);
      piena_extra_ref (terrain.extra);
      g_array_append_val (set.terrains, terrain);
    }
  return set;
}

PienaPaletteInfo *
piena_palette_info_copy (const PienaPaletteInfo *info)
{
  PienaPaletteInfo *copy = g_memdup2 (info, sizeof *info);

  copy->name = g_strdup (info->name);
  if (copy->source)
    g_object_ref (copy->source);
  piena_properties_ref (copy->properties);
  piena_extra_ref (copy->extra);
  piena_extra_ref (copy->reference_extra);
  piena_origin_ref (&copy->origin);
  copy->terrain_sets = owning_array (sizeof (PienaTerrainSet), clear_terrain_set);
  for (guint i = 0; info->terrain_sets && i < info->terrain_sets->len; i++)
    {
      PienaTerrainSet set = copy_terrain_set (g_array_index (info->terrain_sets, PienaTerrainSet, i));
      g_array_append_val (copy->terrain_sets, set);
    }
  copy->rule_sets = piena_rule_sets_copy (info->rule_sets);
  copy->stamps = owning_array (sizeof (PienaStamp), clear_stamp);
  for (guint i = 0; info->stamps && i < info->stamps->len; i++)
    {
      const PienaStamp *old = &g_array_index (info->stamps, PienaStamp, i);
      PienaStamp stamp = { g_strdup (old->name), g_object_ref (old->map) };
      g_array_append_val (copy->stamps, stamp);
    }
  return copy;
}

void
piena_palette_info_free (PienaPaletteInfo *info)
{
  g_free (info->name);
  g_clear_object (&info->source);
  g_array_unref (info->terrain_sets);
  g_array_unref (info->stamps);
  g_array_unref (info->rule_sets);
  piena_properties_unref (info->properties);
  g_clear_pointer (&info->extra, g_variant_unref);
  g_clear_pointer (&info->reference_extra, g_variant_unref);
  piena_origin_clear (&info->origin);
  g_free (info);
}

static GType
get_item_type (GListModel *model)
{
  return PIENA_TYPE_ELEMENT;
}

static guint
get_n_items (GListModel *model)
{
  return PIENA_PALETTE (model)->elements->len;
}

static gpointer
get_item (GListModel *model, guint position)
{
  GPtrArray *elements = PIENA_PALETTE (model)->elements;

  return position < elements->len ? g_object_ref (elements->pdata[position]) : NULL;
}

static void
list_model_init (GListModelInterface *iface)
{
  iface->get_item_type = get_item_type;
  iface->get_n_items = get_n_items;
  iface->get_item = get_item;
}

static void
piena_palette_finalize (GObject *object)
{
  PienaPalette *self = PIENA_PALETTE (object);

  g_free (self->key);
  piena_palette_info_free (self->info);
  g_ptr_array_unref (self->elements);
  g_ptr_array_unref (self->by_id);
  G_OBJECT_CLASS (piena_palette_parent_class)->finalize (object);
}

static void
piena_palette_get_property (GObject *object, guint id, GValue *value, GParamSpec *property)
{
  PienaPalette *self = PIENA_PALETTE (object);

  g_value_take_string (value, id == PROP_NAME ? g_strdup (self->info->name) : piena_palette_dup_label (self));
}

static void
piena_palette_class_init (PienaPaletteClass *klass)
{
  const GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;

  G_OBJECT_CLASS (klass)->get_property = piena_palette_get_property;
  G_OBJECT_CLASS (klass)->finalize = piena_palette_finalize;
  properties[PROP_NAME] = g_param_spec_string ("name", NULL, NULL, NULL, flags);
  properties[PROP_LABEL] = g_param_spec_string ("label", NULL, NULL, NULL, flags);
  g_object_class_install_properties (G_OBJECT_CLASS (klass), N_PROPS, properties);
}

static void
renew_revision (PienaPalette *self)
{
  self->revision = g_atomic_int_add (&last_revision, 1) + 1;
}

static void
piena_palette_init (PienaPalette *self)
{
  self->elements = g_ptr_array_new_with_free_func (g_object_unref);
  self->by_id = g_ptr_array_new ();
  renew_revision (self);
}

static PienaPalette *
new_with_info (const char *key, const PienaPaletteInfo *info)
{
  PienaPalette *self = g_object_new (PIENA_TYPE_PALETTE, NULL);

  self->key = g_strdup (key);
  self->info = piena_palette_info_copy (info);
  return self;
}

PienaPalette *
piena_palette_new (const char *key, const char *name)
{
  return new_with_info (key, &(PienaPaletteInfo){ .name = (char *) name });
}

PienaPalette *
piena_palette_copy (PienaPalette *self, const char *key)
{
  PienaPalette *copy = new_with_info (key ?: self->key, self->info);

  for (guint i = 0; i < self->elements->len; i++)
    g_ptr_array_add (copy->elements, g_object_ref (self->elements->pdata[i]));
  g_ptr_array_extend (copy->by_id, self->by_id, NULL, NULL);
  copy->revision = self->revision;
  return copy;
}

const char *
piena_palette_get_key (PienaPalette *self)
{
  return self->key;
}

guint
piena_palette_get_slot (PienaPalette *self)
{
  return self->slot;
}

PienaPaletteInfo *
piena_palette_get_info (PienaPalette *self)
{
  return self->info;
}

char *
piena_palette_dup_label (PienaPalette *self)
{
  if (self->info->name && *self->info->name)
    return g_strdup (piena_translate_name (self->info->name, self->info->source));
  if (!self->info->source)
    return g_strdup (self->key);

  g_autofree char *name = g_file_get_basename (self->info->source);
  return g_filename_display_name (name);
}

guint
piena_palette_get_revision (PienaPalette *self)
{
  return self->revision;
}

void
piena_palette_set_revision (PienaPalette *self, guint revision)
{
  self->revision = revision;
}

guint
piena_palette_count (PienaPalette *self)
{
  return self->elements->len;
}

PienaElement *
piena_palette_get_nth (PienaPalette *self, guint position)
{
  return position < self->elements->len ? self->elements->pdata[position] : NULL;
}

PienaElement *
piena_palette_get_nth_by_id (PienaPalette *self, guint position)
{
  return position < self->by_id->len ? self->by_id->pdata[position] : NULL;
}

/* The position in `by_id` of the first element whose id is not below @id. */
static guint
find_by_id (PienaPalette *self, guint id)
{
  PienaElement **elements = (PienaElement **) self->by_id->pdata;
  guint low = 0, high = self->by_id->len;

  /* Ids without gaps give their own positions. */
  if (high > 0 && id - elements[0]->id < high && elements[id - elements[0]->id]->id == id)
    return id - elements[0]->id;
  while (low < high)
    {
      guint middle = (low + high) / 2;

      if (elements[middle]->id < id)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

PienaElement *
piena_palette_lookup (PienaPalette *self, guint id)
{
  PienaElement *element = piena_palette_get_nth_by_id (self, find_by_id (self, id));

  return element && element->id == id ? element : NULL;
}

guint
piena_palette_next_id (PienaPalette *self)
{
  const PienaElement *last = piena_palette_get_nth_by_id (self, self->by_id->len - 1);
  guint next = MAX (self->info->next_id, last ? last->id + 1 : 0);

  return self->registry ? MAX (next, self->registry->counters.next_element[self->slot]) : next;
}

gboolean
piena_palette_uses_runs (PienaPalette *self)
{
  return self->registry && self->registry->counters.policy == PIENA_IDS_IN_RUNS
         && !(self->info->source && self->info->counts_ids);
}

gboolean
piena_palette_has_room (PienaPalette *self, guint count)
{
  return piena_palette_uses_runs (self)
             ? (guint64) self->elements->len + count <= MAX_ELEMENTS_IN_RUNS
             : (guint64) piena_palette_next_id (self) + count <= PIENA_MAX_ELEMENT_ID + 1;
}

static gboolean
is_taken (gpointer self, guint id)
{
  return piena_palette_lookup (self, id) != NULL;
}

guint
piena_palette_new_id (PienaPalette *self)
{
  return piena_palette_uses_runs (self)
             ? piena_id_run_take (&self->registry->counters.elements, is_taken, self)
             : piena_palette_next_id (self);
}

void
piena_palette_put (PienaPalette *self, PienaElement *element)
{
  guint last = G_MAXUINT;

  piena_palette_swap_element (self, element->id, &element, &last);
  g_clear_object (&element);
}

void
piena_palette_swap_element (PienaPalette *self, guint id, PienaElement **element, guint *position)
{
  g_return_if_fail (id <= PIENA_MAX_ELEMENT_ID && (!*element || (*element)->id == id));

  PienaElement *added = *element, *old = piena_palette_lookup (self, id);
  guint rank = find_by_id (self, id);

  *position = MIN (*position, self->elements->len);
  if (old)
    {
      *position = rank;
      if (self->elements->pdata[rank] != old)
        g_ptr_array_find (self->elements, old, position);
      g_ptr_array_steal_index (self->elements, *position);
      g_ptr_array_remove_index (self->by_id, rank);
    }
  if (added)
    {
      g_ptr_array_insert (self->elements, (int) *position, added);
      g_ptr_array_insert (self->by_id, (int) rank, added);
    }
  *element = old;
  renew_revision (self);
  piena_registry_note_element (self->registry, piena_tile_make (self->slot, id), added);
  g_list_model_items_changed (G_LIST_MODEL (self), *position, old != NULL, added != NULL);
}

void
piena_palette_swap_info (PienaPalette *self, PienaPaletteInfo **info)
{
  g_autofree char *old_label = piena_palette_dup_label (self);

  PIENA_SWAP (self->info, *info);
  renew_revision (self);
  piena_registry_note (self->registry, PIENA_CHANGE_PALETTE_INFO);

  g_autofree char *label = piena_palette_dup_label (self);
  if (g_strcmp0 (self->info->name, (*info)->name) != 0)
    piena_registry_notify (self->registry, self, properties[PROP_NAME]);
  if (!g_str_equal (label, old_label))
    piena_registry_notify (self->registry, self, properties[PROP_LABEL]);
}

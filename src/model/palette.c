#include "model/private.h"
#include "model/words.h"

static void list_model_init (GListModelInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (PienaPalette, piena_palette, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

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
  copy->terrain_sets = owning_array (sizeof (PienaTerrainSet), clear_terrain_set);
  for (guint i = 0; info->terrain_sets && i < info->terrain_sets->len; i++)
    {
      PienaTerrainSet set = copy_terrain_set (g_array_index (info->terrain_sets, PienaTerrainSet, i));
      g_array_append_val (copy->terrain_sets, set);
    }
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
  piena_properties_unref (info->properties);
  g_clear_pointer (&info->extra, g_variant_unref);
  g_clear_pointer (&info->reference_extra, g_variant_unref);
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
  G_OBJECT_CLASS (piena_palette_parent_class)->finalize (object);
}

static void
piena_palette_class_init (PienaPaletteClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = piena_palette_finalize;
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

/* The position of the first element whose id is not below @id. */
static guint
find_position (PienaPalette *self, guint id)
{
  PienaElement **elements = (PienaElement **) self->elements->pdata;
  guint low = 0, high = self->elements->len;

  /* Ids without gaps are their own positions. */
  if (id < high && elements[id]->id == id)
    return id;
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
  PienaElement *element = piena_palette_get_nth (self, find_position (self, id));

  return element && element->id == id ? element : NULL;
}

guint
piena_palette_next_id (PienaPalette *self)
{
  return self->elements->len ? piena_palette_get_nth (self, self->elements->len - 1)->id + 1 : 0;
}

void
piena_palette_put (PienaPalette *self, PienaElement *element)
{
  piena_palette_swap_element (self, element->id, &element);
  g_clear_object (&element);
}

void
piena_palette_swap_element (PienaPalette *self, guint id, PienaElement **element)
{
  g_return_if_fail (id <= PIENA_MAX_ELEMENT_ID && (!*element || (*element)->id == id));

  guint position = find_position (self, id);
  PienaElement *added = *element;

  *element = piena_palette_lookup (self, id) ? g_ptr_array_steal_index (self->elements, position) : NULL;
  if (added)
    g_ptr_array_insert (self->elements, (int) position, added);
  renew_revision (self);
  piena_map_note_element (self->map, piena_tile_make (self->slot, id), added);
  g_list_model_items_changed (G_LIST_MODEL (self), position, *element != NULL, added != NULL);
}

void
piena_palette_swap_info (PienaPalette *self, PienaPaletteInfo **info)
{
  PIENA_SWAP (self->info, *info);
  renew_revision (self);
  piena_map_note (self->map, PIENA_CHANGE_PALETTE_INFO);
}

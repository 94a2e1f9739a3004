#include "model/map-private.h"

G_DEFINE_FINAL_TYPE (PienaMap, piena_map, G_TYPE_OBJECT)

static guint changed_signal;

PienaMapInfo *
piena_map_info_copy (const PienaMapInfo *info)
{
  PienaMapInfo *copy = g_memdup2 (info, sizeof *info);

  copy->class_name = g_strdup (info->class_name);
  copy->solid = g_strdupv (info->solid);
  piena_properties_ref (copy->properties);
  piena_extra_ref (copy->export_settings);
  piena_extra_ref (copy->grid_extra);
  piena_extra_ref (copy->former_keys);
  piena_extra_ref (copy->extra);
  if (copy->conflicts)
    g_array_ref (copy->conflicts);
  if (copy->covered)
    g_array_ref (copy->covered);
  piena_origin_ref (&copy->origin);
  return copy;
}

void
piena_map_info_free (PienaMapInfo *info)
{
  g_free (info->class_name);
  g_strfreev (info->solid);
  piena_properties_unref (info->properties);
  g_clear_pointer (&info->export_settings, g_variant_unref);
  g_clear_pointer (&info->grid_extra, g_variant_unref);
  g_clear_pointer (&info->extra, g_variant_unref);
  g_clear_pointer (&info->conflicts, g_array_unref);
  g_clear_pointer (&info->covered, g_array_unref);
  g_clear_pointer (&info->former_keys, g_variant_unref);
  piena_origin_clear (&info->origin);
  g_free (info);
}

static void
piena_map_finalize (GObject *object)
{
  PienaMap *self = PIENA_MAP (object);

  /* Layers and palettes may outlive the map. */
  g_autoptr (GPtrArray) layers = piena_map_list_layers (self);
  for (guint i = 0; i < layers->len; i++)
    PIENA_LAYER (layers->pdata[i])->registry = NULL;
  self->root->registry = NULL;
  for (guint i = 0; i < piena_map_count_palettes (self); i++)
    piena_map_get_nth_palette (self, i)->registry = NULL;

  piena_registry_clear (&self->registry);
  g_object_unref (self->root);
  g_ptr_array_unref (self->palettes);
  piena_map_info_free (self->info);
  piena_definitions_unref (self->definitions);
  g_clear_pointer (&self->prefabs, g_hash_table_unref);
  piena_cells_free (self->elevation);
  G_OBJECT_CLASS (piena_map_parent_class)->finalize (object);
}

static void
piena_map_class_init (PienaMapClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = piena_map_finalize;
  changed_signal = g_signal_new ("changed", PIENA_TYPE_MAP, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static void
piena_map_init (PienaMap *self)
{
  self->root = piena_layer_new (PIENA_LAYER_GROUP, 0, NULL);
  self->root->registry = &self->registry;
  self->palettes = g_ptr_array_new_with_free_func (g_object_unref);
  piena_registry_init (&self->registry, self, changed_signal);
}

PienaMap *
piena_map_new (const PienaGrid *grid)
{
  PienaMap *self = g_object_new (PIENA_TYPE_MAP, NULL);
  g_autofree char *identity = g_uuid_string_random ();

  self->info = piena_map_info_copy (
      &(PienaMapInfo){ .grid = *grid, .character_scale = 1, .step_height = PIENA_DEFAULT_STEP_HEIGHT });
  self->elevation = piena_cells_new ();
  g_strlcpy (self->identity, identity, sizeof self->identity);
  return self;
}

PienaMap *
piena_map_copy (PienaMap *self)
{
  PienaMap *copy = g_object_new (PIENA_TYPE_MAP, NULL);

  copy->info = piena_map_info_copy (self->info);
  copy->elevation = piena_cells_copy (self->elevation);
  copy->definitions = piena_definitions_ref (self->definitions);
  copy->prefabs = self->prefabs ? g_hash_table_ref (self->prefabs) : NULL;
  g_strlcpy (copy->identity, self->identity, sizeof copy->identity);
  copy->registry.counters = self->registry.counters;
  for (guint i = 0; i < piena_map_count_palettes (self); i++)
    {
      PienaPalette *original = piena_map_get_nth_palette (self, i);
      g_autoptr (PienaPalette) palette = piena_palette_copy (original, NULL);

      palette->slot = original->slot;
      piena_map_insert_palette (copy, -1, palette);
    }
  for (guint i = 0; i < self->root->children->len; i++)
    {
      g_autoptr (PienaLayer) layer = piena_layer_copy (self->root->children->pdata[i]);
      piena_layer_insert (copy->root, -1, layer);
    }
  return copy;
}

void
piena_map_flush (PienaMap *self)
{
  piena_registry_flush (&self->registry);
}

/* The grid and its cells */

PienaMapInfo *
piena_map_get_info (PienaMap *self)
{
  return self->info;
}

/* Which cells are derived is nothing that shows. */
static gboolean
differ_only_in_covered (const PienaMapInfo *a, const PienaMapInfo *b)
{
  return a->covered != b->covered && piena_grid_equal (&a->grid, &b->grid)
         && g_strcmp0 (a->class_name, b->class_name) == 0 && a->background == b->background
         && a->character_scale == b->character_scale && a->step_height == b->step_height
         && a->properties == b->properties && a->export_settings == b->export_settings
         && a->conflicts == b->conflicts && a->former_keys == b->former_keys && a->extra == b->extra
         && (a->solid && b->solid
                 ? g_strv_equal ((const char *const *) a->solid, (const char *const *) b->solid)
                 : a->solid == b->solid);
}

void
piena_map_swap_info (PienaMap *self, PienaMapInfo **info)
{
  gboolean same_grid = piena_grid_equal (&self->info->grid, &(*info)->grid)
                       && self->info->character_scale == (*info)->character_scale;

  /* The contents change places and not the pointers, so that piena_map_get_grid() stays valid. */
  PIENA_SWAP (*self->info, **info);
  if (!differ_only_in_covered (self->info, *info))
    piena_registry_note (&self->registry, PIENA_CHANGE_MAP_INFO | (same_grid ? 0 : PIENA_CHANGE_GRID));
}

const PienaGrid *
piena_map_get_grid (PienaMap *self)
{
  return &self->info->grid;
}

PienaCounters *
piena_map_get_counters (PienaMap *self)
{
  return &self->registry.counters;
}

PienaDefinitions *
piena_map_get_definitions (PienaMap *self)
{
  return self->definitions;
}

void
piena_map_set_definitions (PienaMap *self, PienaDefinitions *definitions)
{
  g_autoptr (PienaDefinitions) old = self->definitions;

  self->definitions = piena_definitions_ref (definitions);
  if (old != definitions)
    piena_registry_note (&self->registry, PIENA_CHANGE_DEFINITIONS | PIENA_CHANGE_MAP_INFO);
}

const char *
piena_map_get_identity (PienaMap *self)
{
  return self->identity;
}

void
piena_map_set_id_policy (PienaMap *self, PienaIdPolicy policy)
{
  piena_counters_set_policy (&self->registry.counters, policy);
}

GArray *
piena_map_list_conflicts (PienaMap *self)
{
  GArray *open = g_array_new (FALSE, FALSE, sizeof (PienaConflict));

  for (guint i = 0; self->info->conflicts && i < self->info->conflicts->len; i++)
    {
      PienaConflict conflict = g_array_index (self->info->conflicts, PienaConflict, i);
      PienaLayer *layer = piena_map_get_layer (self, conflict.layer);
      PienaCells *cells = layer || !conflict.layer ? piena_map_get_cells (self, layer) : NULL;

      if (cells && conflict.shown != conflict.other
          && piena_cells_get (cells, conflict.cell) == conflict.shown)
        g_array_append_val (open, conflict);
    }
  return open;
}

PienaCells *
piena_map_get_elevation (PienaMap *self)
{
  return self->elevation;
}

int
piena_map_get_level (PienaMap *self, PienaCell cell)
{
  return (gint32) piena_cells_get (self->elevation, cell);
}

PienaCells *
piena_map_get_cells (PienaMap *self, PienaLayer *layer)
{
  return layer ? layer->cells : self->elevation;
}

void
piena_map_set_cell (PienaMap *self, PienaLayer *layer, PienaCell cell, guint32 value)
{
  piena_cells_set (piena_map_get_cells (self, layer), cell, value);
  piena_registry_note_area (&self->registry, layer ? layer->id : 0, piena_area_between (cell, cell));
}

void
piena_map_swap_chunk (PienaMap *self, PienaLayer *layer, PienaCell cell, PienaChunk **chunk)
{
  PienaCells *cells = piena_map_get_cells (self, layer);
  PienaArea whole = piena_chunk_area (cell);
  PienaArea area = piena_chunk_difference (*chunk, piena_cells_get_chunk (cells, cell));

  piena_cells_swap_chunk (cells, cell, chunk);
  piena_registry_note_area (&self->registry, layer ? layer->id : 0,
                            PIENA_AREA (whole.pie + area.pie, whole.na + area.na, area.n_pie, area.n_na));
}

PienaArea
piena_map_get_area (PienaMap *self)
{
  const PienaGrid *grid = &self->info->grid;

  if (grid->shape != PIENA_SHAPE_INFINITE)
    return piena_grid_get_area (grid);

  g_autoptr (GPtrArray) layers = piena_map_list_layers (self);
  PienaArea area = piena_cells_get_area (self->elevation);
  for (guint i = 0; i < layers->len; i++)
    {
      const PienaLayer *layer = layers->pdata[i];

      if (layer->cells)
        area = piena_area_union (area, piena_cells_get_area (layer->cells));
      for (guint j = 0; j < layer->objects->len; j++)
        {
          const PienaObject *object = layer->objects->pdata[j];
          area = piena_area_union (
              area, piena_object_get_area (object, piena_map_get_element (self, object->tile), grid));
        }
    }
  return area;
}

/* Layers */

PienaLayer *
piena_map_get_root (PienaMap *self)
{
  return self->root;
}

PienaLayer *
piena_map_get_layer (PienaMap *self, guint id)
{
  return g_hash_table_lookup (self->registry.layers, GUINT_TO_POINTER (id));
}

static void
list_contents (const PienaLayer *group, GPtrArray *layers)
{
  for (guint i = 0; i < group->children->len; i++)
    {
      g_ptr_array_add (layers, group->children->pdata[i]);
      list_contents (group->children->pdata[i], layers);
    }
}

GPtrArray *
piena_map_list_layers (PienaMap *self)
{
  GPtrArray *layers = g_ptr_array_new ();

  list_contents (self->root, layers);
  return layers;
}

PienaLayer *
piena_map_add_layer (PienaMap *self, PienaLayer *group, PienaLayerType type, const char *name)
{
  g_autoptr (PienaLayer) layer = piena_layer_new (type, 0, name);

  piena_layer_insert (group ?: self->root, -1, layer);
  return layer;
}

/* Palettes */

guint
piena_map_count_palettes (PienaMap *self)
{
  return self->palettes->len;
}

PienaPalette *
piena_map_get_nth_palette (PienaMap *self, guint position)
{
  return position < self->palettes->len ? self->palettes->pdata[position] : NULL;
}

PienaPalette *
piena_map_find_palette (PienaMap *self, const char *key)
{
  for (guint i = 0; i < piena_map_count_palettes (self); i++)
    if (g_str_equal (piena_map_get_nth_palette (self, i)->key, key))
      return piena_map_get_nth_palette (self, i);
  return NULL;
}

PienaPalette *
piena_map_get_palette (PienaMap *self, PienaTile tile)
{
  return self->slots[piena_tile_slot (tile)];
}

PienaElement *
piena_map_get_element (PienaMap *self, PienaTile tile)
{
  PienaPalette *palette = piena_map_get_palette (self, tile);

  return palette ? piena_palette_lookup (palette, piena_tile_id (tile)) : NULL;
}

PienaPalette *
piena_map_find_key_holder (PienaMap *self, PienaPalette *palette)
{
  const char *key;

  return self->info->former_keys && g_variant_lookup (self->info->former_keys, palette->key, "&s", &key)
             ? piena_map_find_palette (self, key)
             : NULL;
}

static gboolean
has_terrain_set (gpointer palette, guint id)
{
  const GArray *sets = PIENA_PALETTE (palette)->info->terrain_sets;

  for (guint i = 0; i < sets->len; i++)
    if (g_array_index (sets, PienaTerrainSet, i).id == id)
      return TRUE;
  return FALSE;
}

guint
piena_map_new_terrain_set_id (PienaMap *self, PienaPalette *palette)
{
  const GArray *sets = palette->info->terrain_sets;
  guint id = 1;

  if (piena_palette_uses_runs (palette))
    return piena_id_run_take (&self->registry.counters.layers, has_terrain_set, palette);
  for (guint i = 0; i < sets->len; i++)
    id = MAX (id, g_array_index (sets, PienaTerrainSet, i).id + 1);
  return id;
}

char *
piena_map_dup_free_key (PienaMap *self)
{
  g_autoptr (GString) key = g_string_new (NULL);
  /* The keys of three letters are numbered from 703. */
  guint first = self->registry.counters.policy == PIENA_IDS_IN_RUNS
                    ? 703 + self->registry.counters.layers.next % (25 * 26 * 26)
                    : 1;

  for (guint number = first; key->len == 0 || piena_map_find_palette (self, key->str); number++)
    {
      g_string_truncate (key, 0);
      for (guint rest = number; rest > 0; rest = (rest - 1) / 26)
        g_string_prepend_c (key, (char) ('a' + (rest - 1) % 26));
    }
  return g_strdup (key->str);
}

gboolean
piena_map_insert_palette (PienaMap *self, int position, PienaPalette *palette)
{
  g_return_val_if_fail (!palette->registry && !self->slots[palette->slot], FALSE);

  if (!palette->slot && self->registry.counters.slot == PIENA_MAX_SLOT)
    return FALSE;
  if (!palette->slot)
    palette->slot = ++self->registry.counters.slot;
  palette->registry = &self->registry;
  self->slots[palette->slot] = palette;
  for (guint i = 0; i < palette->elements->len; i++)
    piena_registry_enter_element (&self->registry, palette->slot, palette->elements->pdata[i]);

  guint at = MIN ((guint) position, self->palettes->len);
  g_ptr_array_insert (self->palettes, (int) at, g_object_ref (palette));
  piena_registry_note (&self->registry, PIENA_CHANGE_PALETTES);
  return TRUE;
}

guint
piena_map_remove_palette (PienaMap *self, PienaPalette *palette)
{
  guint at = 0;

  g_return_val_if_fail (palette->registry == &self->registry, 0);

  g_ptr_array_find (self->palettes, palette, &at);
  self->slots[palette->slot] = NULL;
  palette->registry = NULL;
  piena_registry_note (&self->registry, PIENA_CHANGE_PALETTES);
  g_ptr_array_remove_index (self->palettes, at);
  return at;
}

int
piena_map_get_reach (PienaMap *self)
{
  return self->registry.reach;
}

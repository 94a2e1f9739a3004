#include "model/prefab.h"

#include "model/map-private.h"
#include "model/rule-layers.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  PienaPrefab *prefab;
  PienaLayer *layer;
} Listing;

static void
add_cell (PienaCell cell, guint32 value, gpointer data)
{
  const Listing *listing = data;
  PienaPrefab *prefab = listing->prefab;
  PienaPrefabCell added = { listing->layer, cell, { 1, 1 }, value };

  if (listing->layer && listing->layer->type == PIENA_LAYER_TILES)
    added.footprint = piena_element_get_footprint (piena_map_get_element (prefab->map, value), value);
  g_array_append_val (prefab->cells, added);
  prefab->area = piena_area_union (prefab->area,
                                   PIENA_AREA (cell.pie, cell.na, added.footprint.pie, added.footprint.na));
}

static void
list_contents (PienaPrefab *prefab, PienaLayer *layer)
{
  guint before = prefab->cells->len + prefab->objects->len;

  if (layer->cells)
    piena_cells_foreach (layer->cells, add_cell, &(Listing){ prefab, layer });
  for (guint i = 0; i < layer->objects->len; i++)
    {
      PienaObject *object = layer->objects->pdata[i];

      if (object->instance)
        continue;
      g_ptr_array_add (prefab->objects, object);
      prefab->area = piena_area_union (
          prefab->area, piena_object_get_area (object, piena_map_get_element (prefab->map, object->tile),
                                               piena_map_get_grid (prefab->map)));
    }
  if (prefab->cells->len + prefab->objects->len > before)
    g_ptr_array_add (prefab->layers, layer);
}

static void
take_map (PienaPrefab *prefab, PienaMap *map)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (map);
  guint64 size = piena_map_count_objects (map) + piena_cells_count (map->elevation);

  for (guint i = 0; i < layers->len; i++)
    size +=
        PIENA_LAYER (layers->pdata[i])->cells ? piena_cells_count (PIENA_LAYER (layers->pdata[i])->cells) : 0;
  if (size > PIENA_MAX_PREFAB_SIZE)
    {
      g_autofree char *name = piena_prefab_dup_name (prefab->file);

      prefab->fault = g_strdup_printf (_ ("The prefab “%s” has more cells and objects than the limit of %d."),
                                       name, PIENA_MAX_PREFAB_SIZE);
      return;
    }
  prefab->map = g_object_ref (map);
  piena_cells_foreach (map->elevation, add_cell, &(Listing){ prefab, NULL });
  for (guint i = 0; i < layers->len; i++)
    list_contents (prefab, layers->pdata[i]);
}

PienaPrefab *
piena_prefab_new (GFile *file, PienaMap *map)
{
  PienaPrefab *prefab = g_atomic_rc_box_new0 (PienaPrefab);

  prefab->file = g_object_ref (file);
  prefab->files = g_ptr_array_new_with_free_func (g_object_unref);
  prefab->layers = g_ptr_array_new ();
  prefab->objects = g_ptr_array_new ();
  prefab->cells = g_array_new (FALSE, FALSE, sizeof (PienaPrefabCell));
  g_ptr_array_add (prefab->files, g_object_ref (file));
  if (map)
    take_map (prefab, map);
  if (piena_area_is_empty (prefab->area))
    prefab->area = PIENA_AREA (0, 0, 1, 1);
  return prefab;
}

PienaPrefab *
piena_prefab_ref (PienaPrefab *prefab)
{
  return g_atomic_rc_box_acquire (prefab);
}

static void
clear_prefab (gpointer data)
{
  PienaPrefab *prefab = data;

  g_object_unref (prefab->file);
  g_clear_object (&prefab->map);
  g_free (prefab->fault);
  g_free (prefab->version);
  g_ptr_array_unref (prefab->files);
  g_ptr_array_unref (prefab->layers);
  g_ptr_array_unref (prefab->objects);
  g_array_unref (prefab->cells);
}

void
piena_prefab_unref (PienaPrefab *prefab)
{
  g_atomic_rc_box_release_full (prefab, clear_prefab);
}

gboolean
piena_prefab_involves (const PienaPrefab *prefab, GFile *file)
{
  return g_ptr_array_find_with_equal_func (prefab->files, file, (GEqualFunc) g_file_equal, NULL);
}

PienaPrefab *
piena_map_get_prefab (PienaMap *map, GFile *file)
{
  return map->prefabs ? g_hash_table_lookup (map->prefabs, file) : NULL;
}

static void
enter (gpointer file, gpointer prefab, gpointer table)
{
  g_hash_table_replace (table, file, piena_prefab_ref (prefab));
}

void
piena_map_set_prefab (PienaMap *map, PienaPrefab *prefab)
{
  g_autoptr (GHashTable) old = map->prefabs;

  map->prefabs = g_hash_table_new_full (g_file_hash, (GEqualFunc) g_file_equal, NULL,
                                        (GDestroyNotify) piena_prefab_unref);
  if (old)
    g_hash_table_foreach (old, enter, map->prefabs);
  enter (prefab->file, prefab, map->prefabs);
}

static void
share (gpointer file, gpointer prefab, gpointer map)
{
  if (!piena_map_get_prefab (map, file))
    piena_map_set_prefab (map, prefab);
}

void
piena_map_share_prefabs (PienaMap *map, PienaMap *other)
{
  if (other->prefabs && !map->prefabs)
    map->prefabs = g_hash_table_ref (other->prefabs);
  else if (other->prefabs)
    g_hash_table_foreach (other->prefabs, share, map);
}

gboolean
piena_map_has_prefabs (PienaMap *map)
{
  return map->prefabs != NULL;
}

GPtrArray *
piena_map_list_instances (PienaMap *map)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (map);
  GPtrArray *instances = g_ptr_array_new ();

  for (guint i = 0; i < layers->len; i++)
    {
      const GPtrArray *objects = PIENA_LAYER (layers->pdata[i])->objects;

      for (guint j = 0; j < objects->len; j++)
        if (((PienaObject *) objects->pdata[j])->instance)
          g_ptr_array_add (instances, objects->pdata[j]);
    }
  return instances;
}

GPtrArray *
piena_map_list_named_prefabs (PienaMap *map)
{
  g_autoptr (GPtrArray) instances = piena_map_list_instances (map);
  GPtrArray *files = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < instances->len; i++)
    g_ptr_array_add (files, g_object_ref (((PienaObject *) instances->pdata[i])->instance->prefab));
  piena_map_list_rule_prefabs (map, files);
  return files;
}

GPtrArray *
piena_map_list_prefab_files (PienaMap *map)
{
  g_autoptr (GPtrArray) named = piena_map_list_named_prefabs (map);
  g_autoptr (GHashTable) seen = g_hash_table_new (g_file_hash, (GEqualFunc) g_file_equal);
  GPtrArray *files = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < named->len; i++)
    {
      GFile *file = named->pdata[i];
      const PienaPrefab *prefab = piena_map_get_prefab (map, file);

      for (guint j = 0; j < (prefab ? prefab->files->len : 1); j++)
        if (g_hash_table_add (seen, prefab ? prefab->files->pdata[j] : file))
          g_ptr_array_add (files, g_object_ref (prefab ? prefab->files->pdata[j] : file));
    }
  return files;
}

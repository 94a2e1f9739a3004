#include "model/derived.h"

#include "model/building/construction.h"
#include "model/building/figures.h"
#include "model/building/floors.h"
#include "model/covered.h"
#include "model/equal.h"
#include "model/expansion.h"
#include "model/overrides.h"
#include "model/rules/results.h"

#define ID(id) GUINT_TO_POINTER (id)

typedef struct
{
  const PienaMapChanger *changer;
  GHashTable *tiles; /* for each prefab, the table of its adopted tiles */
} Deriving;

static GPtrArray *
object_list_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) piena_object_unref);
}

/* From an owner's id to an array of its parts, which it references. With @owners, only for those. */
static GHashTable *
group_parts (PienaMap *map, GHashTable *owners)
{
  GHashTable *groups = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref);
  g_autoptr (GPtrArray) layers = piena_map_list_layers (map);

  for (guint i = 0; i < layers->len; i++)
    {
      const GPtrArray *objects = piena_layer_get_objects (layers->pdata[i]);

      for (guint j = 0; j < objects->len; j++)
        {
          PienaObject *object = objects->pdata[j];

          if (!object->part || (owners && !g_hash_table_contains (owners, ID (object->part->owner))))
            continue;

          GPtrArray *group = g_hash_table_lookup (groups, ID (object->part->owner));
          if (!group)
            g_hash_table_insert (groups, ID (object->part->owner), group = object_list_new ());
          g_ptr_array_add (group, piena_object_ref (object));
        }
    }
  return groups;
}

GPtrArray *
piena_map_list_parts (PienaMap *map, guint owner)
{
  g_autoptr (GHashTable) owners = g_hash_table_new (NULL, NULL);
  GPtrArray *parts = g_ptr_array_new ();

  g_hash_table_add (owners, ID (owner));

  g_autoptr (GHashTable) groups = group_parts (map, owners);
  if (g_hash_table_contains (groups, ID (owner)))
    g_ptr_array_extend (parts, g_hash_table_lookup (groups, ID (owner)), NULL, NULL);
  return parts;
}

/* FALSE if the prefab of @owner cannot be used. */
static gboolean
make_expander (Deriving *self, const PienaObject *owner, PienaExpander *expander)
{
  PienaPrefab *prefab = piena_map_get_prefab (self->changer->map, owner->instance->prefab);

  if (!prefab || !prefab->map)
    return FALSE;
  if (!g_hash_table_contains (self->tiles, prefab))
    g_hash_table_insert (self->tiles, prefab, g_hash_table_new (NULL, NULL));
  *expander = (PienaExpander){ self->changer, prefab, g_hash_table_lookup (self->tiles, prefab) };
  return TRUE;
}

static gboolean
is_same_part (const PienaObject *a, const PienaObject *b)
{
  return piena_object_equal (a, b) && a->order == b->order
         && piena_object_equal (a->part->base, b->part->base)
         && piena_object_equal (a->part->settled, b->part->settled) && a->part->z == b->part->z
         && a->part->origin.pie == b->part->origin.pie && a->part->origin.na == b->part->origin.na;
}

/* The part that @base and @override come to, or NULL if it has no layer. */
static PienaObject *
make_part (PienaMap *map, const PienaObject *owner, guint key, PienaObject *base,
           const PienaOverride *override)
{
  g_autoptr (PienaObject) settled = piena_override_apply (override, base, owner->at, owner->z);
  PienaLayer *layer = piena_map_get_layer (map, settled->layer);

  if (!layer || piena_layer_get_layer_type (layer) != PIENA_LAYER_OBJECTS)
    settled->layer = base->layer;
  if (!settled->layer)
    return NULL;

  PienaObject *object = piena_object_copy (settled);
  object->part = piena_part_new (&(PienaPart){
      owner->id, key, base, piena_object_equal (settled, base) ? base : settled, owner->at, owner->z });
  return object;
}

/* Moves the overrides of @parts into @instance, and returns the parts by their keys. */
static GHashTable *
gather_overrides (PienaPrefabInstance *instance, const PienaObject *owner, const GPtrArray *parts)
{
  GHashTable *by_key = g_hash_table_new (NULL, NULL);

  for (guint i = 0; parts && i < parts->len; i++)
    {
      PienaObject *object = parts->pdata[i];
      PienaOverride override = piena_part_find_override (object, owner);

      g_hash_table_insert (by_key, ID (override.key), object);
      piena_prefab_instance_drop_override (instance, override.key);
      if (piena_override_is_empty (&override))
        piena_override_clear (&override);
      else
        piena_prefab_instance_put_override (instance, override);
    }
  return by_key;
}

/* Overrides stay with the instance for as long as their part is not in the map. */
static void
derive_parts (const PienaExpander *expander, const PienaObject *old, PienaObject *owner,
              const GPtrArray *parts)
{
  const PienaMapChanger *changer = expander->changer;
  g_autoptr (GHashTable) by_key = gather_overrides (owner->instance, old, parts);

  piena_expander_settle (expander, owner, by_key);

  g_autoptr (GPtrArray) bases = piena_expander_list_objects (expander, owner, by_key);
  g_autoptr (GHashTable) shown = g_hash_table_new (NULL, NULL);
  for (guint i = 0; i < bases->len; i++)
    {
      guint key = ((PienaObject *) expander->prefab->objects->pdata[i])->id;
      const PienaOverride *override = piena_prefab_instance_find_override (owner->instance, key);
      const PienaObject *before = g_hash_table_lookup (by_key, ID (key));
      g_autoptr (PienaObject) object = override && override->removed
                                           ? NULL
                                           : make_part (changer->map, owner, key, bases->pdata[i], override);

      if (!object)
        continue;
      object->order = G_MININT64 / 2 + (gint64) owner->id * PIENA_MAX_PREFAB_SIZE + i;
      g_hash_table_add (shown, ID (object->id));
      piena_prefab_instance_drop_override (owner->instance, key);
      if (!before || !is_same_part (before, object))
        changer->setters->set_object (changer->target, g_steal_pointer (&object));
    }
  for (guint i = 0; parts && i < parts->len; i++)
    if (!g_hash_table_contains (shown, ID (((PienaObject *) parts->pdata[i])->id)))
      changer->setters->remove_object (changer->target, ((PienaObject *) parts->pdata[i])->id);
}

static void
derive_objects (Deriving *self, const PienaObject *old, const GPtrArray *parts, const GPtrArray *removed)
{
  g_autoptr (PienaObject) owner = piena_object_copy (old);
  PienaPrefabInstance *instance = piena_object_change_instance (owner);
  PienaExpander expander;

  for (guint i = 0; removed && i < removed->len; i++)
    {
      const PienaObject *gone = removed->pdata[i];
      guint key = gone->part->key, id = gone->id == piena_part_get_usual_id (old->id, key) ? 0 : gone->id;

      if (gone->part->owner == old->id)
        piena_prefab_instance_put_override (instance,
                                            (PienaOverride){ .key = key, .id = id, .removed = TRUE });
    }
  if (make_expander (self, owner, &expander))
    derive_parts (&expander, old, owner, parts);
  if (!piena_object_equal (old, owner))
    self->changer->setters->set_object (self->changer->target, g_steal_pointer (&owner));
}

static void
remove_orphans (gpointer id, gpointer value, gpointer data)
{
  const PienaMapChanger *changer = data;
  const PienaObject *owner = piena_map_get_object (changer->map, GPOINTER_TO_UINT (id));
  const GPtrArray *parts = value;

  for (guint i = 0; (!owner || !owner->instance) && !piena_object_builds (owner) && i < parts->len; i++)
    changer->setters->remove_object (changer->target, ((PienaObject *) parts->pdata[i])->id);
}

static void
derive_all_objects (Deriving *self, const PienaDerivedChanges *changes)
{
  PienaMap *map = self->changer->map;
  g_autoptr (GHashTable) groups = group_parts (map, changes->everything ? NULL : changes->owners);
  g_autoptr (GPtrArray) owners = piena_map_list_instances (map);

  g_hash_table_foreach (groups, remove_orphans, (gpointer) self->changer);
  for (guint i = 0; i < owners->len; i++)
    {
      g_autoptr (PienaObject) owner = piena_object_ref (owners->pdata[i]);

      if (changes->everything || g_hash_table_contains (changes->owners, ID (owner->id)))
        derive_objects (self, owner, g_hash_table_lookup (groups, ID (owner->id)), changes->removed);
    }
}

static void
derive_cells (Deriving *self)
{
  PienaMap *map = self->changer->map;
  g_autoptr (GPtrArray) owners = piena_map_list_instances (map);
  g_autoptr (GArray) cells = g_array_new (FALSE, FALSE, sizeof (PienaCoveredCell));
  const GArray *old = piena_map_get_info (map)->covered;
  PienaExpander expander;

  for (guint i = 0; old && i < old->len; i++)
    {
      PienaCoveredCell kept = g_array_index (old, PienaCoveredCell, i);
      const PienaObject *owner = piena_map_get_object (map, kept.owner);

      kept.shown -= kept.layer ? 0 : kept.covered;
      if (owner && owner->instance && !make_expander (self, owner, &expander))
        g_array_append_val (cells, kept);
    }
  piena_map_list_floors (map, cells);
  for (guint i = 0; i < owners->len; i++)
    if (make_expander (self, owners->pdata[i], &expander))
      piena_expander_list_cells (&expander, owners->pdata[i], cells);
  piena_map_lay_cells (self->changer, cells);
}

void
piena_map_update_derived (const PienaMapChanger *changer, const PienaDerivedChanges *changes)
{
  gboolean has_objects = changes->everything || (changes->owners && g_hash_table_size (changes->owners) > 0);

  if (!has_objects && piena_area_is_empty (changes->buildings) && !piena_map_has_painted_cells (changer->map))
    return;

  g_autoptr (GHashTable) tiles =
      g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_hash_table_unref);
  Deriving self = { changer, tiles };

  if (has_objects)
    derive_all_objects (&self, changes);
  if (changes->everything || !piena_area_is_empty (changes->buildings))
    piena_map_build_parts (changer, changes->everything ? PIENA_EVERYWHERE : changes->buildings,
                           changes->removed);
  derive_cells (&self);
}

void
piena_map_derive (PienaMap *map)
{
  PienaMapChanger changer = piena_map_changer_in_place (map);

  piena_map_update_derived (&changer, &(PienaDerivedChanges){ .everything = piena_map_has_prefabs (map),
                                                              .buildings = PIENA_EVERYWHERE });
  piena_map_apply_rules (&changer, &(PienaRuleChanges){ .everything = TRUE });
}

PienaMap *
piena_map_dup_underived (PienaMap *map)
{
  g_autoptr (GPtrArray) owners = piena_map_list_instances (map);
  g_autoptr (GPtrArray) buildings = piena_map_list_buildings (map);

  if (owners->len == 0 && buildings->len == 0 && !piena_map_has_rule_layers (map))
    return g_object_ref (map);

  PienaMap *copy = piena_map_copy (map);
  PienaMapChanger changer = piena_map_changer_in_place (copy);
  g_autoptr (GHashTable) groups = group_parts (map, NULL);

  piena_map_lay_cells (&changer, NULL);
  piena_map_remove_rule_results (copy);
  for (guint i = owners->len; i-- > 0;)
    {
      PienaObject *owner = piena_object_copy (owners->pdata[i]);
      const GPtrArray *parts = g_hash_table_lookup (groups, ID (owner->id));

      g_hash_table_unref (gather_overrides (piena_object_change_instance (owner), owner, parts));
      owner->figure = PIENA_FIGURE_POINT;
      g_clear_pointer (&owner->points, g_array_unref);
      changer.setters->set_object (copy, owner);
      for (guint j = 0; parts && j < parts->len; j++)
        changer.setters->remove_object (copy, ((PienaObject *) parts->pdata[j])->id);
    }
  for (guint i = buildings->len; i-- > 0;)
    {
      const GPtrArray *parts = g_hash_table_lookup (groups, ID (((PienaObject *) buildings->pdata[i])->id));

      for (guint j = parts ? parts->len : 0; j-- > 0;)
        changer.setters->remove_object (copy, ((PienaObject *) parts->pdata[j])->id);
    }
  return copy;
}

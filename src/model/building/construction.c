#include "model/building/construction.h"

#include "model/building/floors.h"
#include "model/building/gaps.h"
#include "model/building/roofs.h"
#include "model/building/walls.h"
#include "model/equal.h"
#include "model/rule-layers.h"
#include "model/storeys.h"

/* A roof lies on the storey above, so that it is out of the way while the rooms are edited. */
static PienaLayer *
find_roof_layer (PienaMap *map, double level)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (map);
  PienaLayer *found = NULL;

  for (guint i = 0; i < layers->len; i++)
    {
      PienaLayer *layer = layers->pdata[i];

      if (piena_layer_get_layer_type (layer) == PIENA_LAYER_OBJECTS && !piena_layer_get_rules (layer)
          && piena_layer_get_info (layer)->sort == PIENA_SORT_DEPTH
          && piena_layer_get_level (layer) >= level + 1
          && (!found || piena_layer_get_level (layer) < piena_layer_get_level (found)))
        found = layer;
    }
  return found;
}

/* It counts from the owner, so parts keep their ids when that moves. No building is 512 cells wide. */
static guint
get_key (const PienaPlannedPiece *piece)
{
  PienaCell origin = piena_object_get_cell (piece->owner);

  return 1u << 30 | MIN (piece->tier, 255) << 22 | ((guint) (piece->cell.na - origin.na) & 511) << 13
         | ((guint) (piece->cell.pie - origin.pie) & 511) << 4 | piece->edges;
}

/* It tells a part from all others, and lies below the orders of the parts of prefabs. */
static gint64
get_order (const PienaPart *part)
{
  return G_MININT64 + ((gint64) part->owner << 31 | (part->key & G_MAXINT32));
}

static PienaObject *
make_part (const PienaPlannedPiece *piece, double level, PienaLayer *roof_layer)
{
  PienaObject *object = piena_object_new ();
  PienaLayer *layer = piece->tier > 0 ? roof_layer : NULL;

  object->part = piena_part_new (&(PienaPart){ .owner = piece->owner->id, .key = get_key (piece) });
  object->order = get_order (object->part);
  object->parent = piece->owner->id;
  object->layer = layer ? piena_layer_get_id (layer) : piece->owner->layer;
  object->tile = piece->tile;
  object->at = piena_cell_spot (piece->cell);
  object->z = MIN (piece->z - (layer ? piena_layer_get_level (layer) - level : 0), PIENA_MAX_LEVEL);
  object->visible = piece->owner->visible;
  return object;
}

static void
add_cell (PienaCell cell, guint32 value, gpointer cells)
{
  piena_cells_set (cells, cell, 1);
}

/* The parts that the plans ask for, without ids. */
static GPtrArray *
list_wanted (PienaMap *map, PienaArea scope)
{
  g_autoptr (GPtrArray) plans = piena_map_list_floor_plans (map, scope);
  g_autoptr (PienaCells) above = piena_cells_new ();
  GPtrArray *parts = g_ptr_array_new_with_free_func ((GDestroyNotify) piena_object_unref);

  for (guint i = 0; i < plans->len; i++)
    {
      const PienaFloorPlan *plan = plans->pdata[i];
      g_autoptr (GArray) pieces = g_array_new (FALSE, FALSE, sizeof (PienaPlannedPiece));
      g_autoptr (PienaCells) cover = piena_floor_plan_dup_cover (plan);
      PienaLayer *roof_layer = find_roof_layer (map, plan->level);

      piena_floor_plan_list_walls (plan, pieces);
      piena_floor_plan_list_roofs (plan, above, pieces);
      piena_cells_foreach (cover, add_cell, above);
      for (guint j = 0; j < pieces->len; j++)
        g_ptr_array_add (parts,
                         make_part (&g_array_index (pieces, PienaPlannedPiece, j), plan->level, roof_layer));
    }
  return parts;
}

/* Grows @scope until every building that comes near it lies within, so that it can be derived alone. The ids
 * of the others are added to @outside. */
static PienaArea
close_scope (PienaMap *map, PienaArea scope, GHashTable *outside)
{
  g_autoptr (GPtrArray) buildings = piena_map_list_buildings (map);
  guint before;

  do
    {
      before = buildings->len;
      for (guint i = buildings->len; i-- > 0;)
        {
          PienaArea reach = piena_building_get_reach (buildings->pdata[i], piena_map_get_grid (map));

          if (!piena_area_overlaps (scope, reach))
            continue;
          scope = piena_area_union (scope, reach);
          g_ptr_array_remove_index_fast (buildings, i);
        }
    }
  while (buildings->len < before);
  for (guint i = 0; i < buildings->len; i++)
    g_hash_table_add (outside, GUINT_TO_POINTER (((PienaObject *) buildings->pdata[i])->id));
  return scope;
}

/* The parts in the map, but for those of the owners in @outside. */
static GPtrArray *
list_present (PienaMap *map, GHashTable *outside)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (map);
  GPtrArray *parts = g_ptr_array_new_with_free_func ((GDestroyNotify) piena_object_unref);

  for (guint i = 0; i < layers->len; i++)
    {
      const GPtrArray *objects = piena_layer_get_objects (layers->pdata[i]);

      for (guint j = 0; j < objects->len; j++)
        {
          PienaObject *object = objects->pdata[j];

          if (piena_map_is_built_part (map, object)
              && !g_hash_table_contains (outside, GUINT_TO_POINTER (object->part->owner)))
            g_ptr_array_add (parts, piena_object_ref (object));
        }
    }
  return parts;
}

static guint
hash_part (gconstpointer object)
{
  const PienaPart *part = ((const PienaObject *) object)->part;

  return piena_part_get_usual_id (part->owner, part->key);
}

static gboolean
is_same_part (gconstpointer a, gconstpointer b)
{
  return get_order (((const PienaObject *) a)->part) == get_order (((const PienaObject *) b)->part);
}

static GHashTable *
index_parts (const GPtrArray *parts)
{
  GHashTable *index = g_hash_table_new (hash_part, is_same_part);

  for (guint i = 0; i < parts->len; i++)
    g_hash_table_add (index, parts->pdata[i]);
  return index;
}

static gboolean
has_data (const PienaObject *object)
{
  gboolean has_event = FALSE;

  for (int i = 0; i < PIENA_N_EVENTS; i++)
    has_event |= object->events[i] != NULL;
  return has_event || (object->name && *object->name) || (object->class_name && *object->class_name)
         || piena_properties_count (object->properties) > 0;
}

static void
release_edited (const PienaMapChanger *changer, GPtrArray *present)
{
  for (guint i = present->len; i-- > 0;)
    if (has_data (present->pdata[i])
        && piena_map_get_object (changer->map, ((PienaObject *) present->pdata[i])->part->owner))
      {
        PienaObject *object = piena_object_copy (present->pdata[i]);

        g_clear_pointer (&object->part, piena_part_unref);
        object->order = piena_layer_next_order (piena_map_get_layer (changer->map, object->layer));
        changer->setters->set_object (changer->target, object);
        g_ptr_array_remove_index (present, i);
      }
}

static void
remove_roof (const PienaMapChanger *changer, guint id)
{
  const PienaObject *old = piena_map_get_object (changer->map, id);

  if (!old || !old->building.roof)
    return;

  PienaObject *owner = piena_object_copy (old);
  owner->building.roof = 0;
  changer->setters->set_object (changer->target, owner);
}

/* Only a part that is still wanted was erased by the user; others went with a change to their owner. Returns
 * whether there was one. */
static gboolean
follow_removals (const PienaMapChanger *changer, const GPtrArray *removed, const GPtrArray *wanted,
                 GHashTable *present)
{
  g_autoptr (GHashTable) index = index_parts (wanted);
  gboolean has_any = FALSE;

  for (guint i = 0; i < removed->len; i++)
    {
      const PienaObject *gone = removed->pdata[i], *part = g_hash_table_lookup (index, gone);

      if (!part || (gone->tile && gone->tile != part->tile) || g_hash_table_contains (present, gone))
        continue;

      g_autoptr (GArray) places = g_array_set_size (g_array_new (FALSE, FALSE, sizeof (PienaWallPlace)), 4);
      g_array_set_size (places,
                        piena_map_get_piece_places (changer->map, part->tile, piena_object_get_cell (part),
                                                    (PienaWallPlace *) places->data));
      if (places->len > 0)
        piena_map_erase_walls (
            changer, piena_layer_get_level (piena_map_get_layer (changer->map, part->layer)), places);
      else
        remove_roof (changer, part->part->owner);
      has_any = TRUE;
    }
  return has_any;
}

void
piena_map_build_parts (const PienaMapChanger *changer, PienaArea changed, const GPtrArray *removed)
{
  PienaMap *map = changer->map;
  g_autoptr (GHashTable) outside = g_hash_table_new (NULL, NULL);
  PienaArea scope = close_scope (map, changed, outside);
  g_autoptr (GPtrArray) present = list_present (map, outside);

  release_edited (changer, present);

  g_autoptr (GHashTable) old_parts = index_parts (present);
  g_autoptr (GPtrArray) wanted = list_wanted (map, scope);
  if (removed && removed->len > 0 && follow_removals (changer, removed, wanted, old_parts))
    {
      g_ptr_array_unref (wanted);
      wanted = list_wanted (map, scope);
    }

  g_autoptr (GHashTable) new_parts = index_parts (wanted);
  for (guint i = present->len; i-- > 0;)
    if (!g_hash_table_contains (new_parts, present->pdata[i])
        || g_hash_table_lookup (old_parts, present->pdata[i]) != present->pdata[i])
      changer->setters->remove_object (changer->target, ((PienaObject *) present->pdata[i])->id);
  for (guint i = 0; i < wanted->len; i++)
    {
      PienaObject *part = wanted->pdata[i];
      const PienaObject *old = g_hash_table_lookup (old_parts, part);

      part->id = old ? old->id : hash_part (part);
      for (guint tries = 1; !old && piena_map_get_object (map, part->id); tries++)
        part->id = piena_part_get_usual_id (part->id, tries);
      if (!old || old->order != part->order || !piena_object_equal (old, part))
        changer->setters->set_object (changer->target, piena_object_ref (part));
    }
}

PienaArea
piena_map_find_building_change (PienaMap *map, const PienaObject *object)
{
  const PienaElement *element = object ? piena_map_get_element (map, object->tile) : NULL;

  if (object && object->building.type != PIENA_BUILDING_NONE)
    return piena_building_get_reach (object, piena_map_get_grid (map));
  if (object
      && (object->part || object->instance || piena_element_is_wall_piece (element)
          || piena_element_can_be_climbed (element)))
    return piena_area_grow (piena_object_get_area (object, element, piena_map_get_grid (map)), 1);
  return PIENA_AREA (0, 0, 0, 0);
}

#include "edit/objects/instances.h"

#include "edit/objects/references.h"
#include "model/covered.h"
#include "model/derived.h"
#include "model/equal.h"
#include "model/overrides.h"
#include "model/rules/exceptions.h"

void
piena_edit_lift_derived_cells (PienaHistory *history)
{
  PienaMapChanger changer = piena_edit_get_changer (history);

  if (piena_map_get_info (changer.map)->covered)
    piena_map_lay_cells (&changer, NULL);
}

void
piena_edit_prepare_to_move_all (PienaHistory *history, PienaTurn turn)
{
  PienaMapChanger changer = piena_edit_get_changer (history);

  piena_edit_lift_derived_cells (history);
  piena_history_mark_wholesale (history);
  piena_map_move_rule_exceptions (&changer, turn);
}

void
piena_edit_keep_inherited (PienaHistory *history)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (piena_history_get_map (history));

  for (guint i = 0; i < layers->len; i++)
    {
      const GPtrArray *objects = piena_layer_get_objects (layers->pdata[i]);

      for (guint j = 0; j < objects->len; j++)
        {
          const PienaObject *old = objects->pdata[j];
          g_autoptr (PienaObject) kept = old->part ? piena_part_keep_inherited (old) : NULL;

          if (kept && !piena_object_equal (kept, old))
            piena_edit_set_object (history, g_steal_pointer (&kept));
        }
    }
}

gboolean
piena_map_has_overrides (PienaMap *map, guint id)
{
  const PienaObject *object = piena_map_get_object (map, id);

  if (!object || !object->instance)
    return object && piena_part_is_overridden (object);
  for (guint i = 0; i < object->instance->overrides->len; i++)
    if (g_array_index (object->instance->overrides, PienaOverride, i).removed)
      return TRUE;

  g_autoptr (GPtrArray) parts = piena_map_list_parts (map, id);
  for (guint i = 0; i < parts->len; i++)
    if (piena_part_is_overridden (parts->pdata[i]))
      return TRUE;
  return FALSE;
}

static void
revert_part (PienaHistory *history, const PienaObject *old)
{
  PienaMap *map = piena_history_get_map (history);

  if (!piena_part_is_overridden (old))
    return;

  PienaObject *object = piena_object_copy (old->part->base);
  PienaPart part = *old->part;
  part.settled = part.base;
  object->id = old->id;
  object->order = old->order;
  object->layer = piena_map_get_layer (map, object->layer) ? object->layer : old->layer;
  object->part = piena_part_new (&part);
  piena_edit_set_object (history, object);
}

/* The parts that come back get their ids again, and what lay on a removed layer gets another. */
static void
revert_instance (PienaHistory *history, const PienaObject *old)
{
  g_autoptr (PienaObject) owner = piena_object_copy (old);
  PienaPrefabInstance *instance = piena_object_change_instance (owner);

  for (guint i = instance->overrides->len; i-- > 0;)
    {
      PienaOverride *override = &g_array_index (instance->overrides, PienaOverride, i);

      piena_override_clear (override);
      *override = (PienaOverride){ .key = override->key, .id = override->id };
      if (!override->id)
        g_array_remove_index (instance->overrides, i);
    }
  for (guint i = instance->layers->len; i-- > 0;)
    if (!piena_map_get_layer (piena_history_get_map (history),
                              g_array_index (instance->layers, PienaLayerPair, i).outer))
      g_array_remove_index (instance->layers, i);
  if (!piena_object_equal (old, owner))
    piena_edit_set_object (history, g_steal_pointer (&owner));
}

void
piena_edit_revert_overrides (PienaHistory *history, guint id)
{
  PienaMap *map = piena_history_get_map (history);
  const PienaObject *object = piena_map_get_object (map, id);

  if (object && object->part)
    revert_part (history, object);
  else if (object && object->instance)
    {
      g_autoptr (GPtrArray) parts = piena_map_list_parts (map, id);

      for (guint i = 0; i < parts->len; i++)
        revert_part (history, parts->pdata[i]);
      revert_instance (history, object);
    }
}

void
piena_edit_unlink_instance (PienaHistory *history, guint id, GArray *ids)
{
  PienaMapChanger changer = piena_edit_get_changer (history);
  g_autoptr (GPtrArray) parts = piena_map_list_parts (changer.map, id);
  g_autoptr (GPtrArray) children = g_ptr_array_new ();
  guint parent = piena_map_get_object (changer.map, id)->parent;

  for (guint i = 0; i < parts->len; i++)
    {
      PienaObject *object = piena_object_copy (parts->pdata[i]);

      g_clear_pointer (&object->part, piena_part_unref);
      object->order = piena_layer_next_order (piena_map_get_layer (changer.map, object->layer));
      if (ids)
        g_array_append_val (ids, object->id);
      piena_edit_set_object (history, object);
    }
  piena_map_find_children (changer.map, id, children);
  for (guint i = 0; i < children->len; i++)
    {
      PienaObject *object = piena_object_copy (children->pdata[i]);

      object->parent = parent;
      piena_edit_set_object (history, object);
    }
  piena_map_keep_cells (&changer, id);
  piena_edit_remove_object (history, id);
}

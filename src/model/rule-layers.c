#include "model/rule-layers.h"

/* Between the orders of prefabs' parts and PIENA_END_OF_PART_ORDERS. */
#define FIRST_ORDER (-((gint64) 1 << 60))
#define INDEX_BITS 17
#define CELL_BITS 19
#define END_OF_ORDERS (FIRST_ORDER + ((gint64) 1 << (2 * CELL_BITS + INDEX_BITS)))
#define MIDDLE (1 << (CELL_BITS - 1))

PienaLayerRules *
piena_layer_get_rules (PienaLayer *layer)
{
  return layer ? piena_layer_get_info (layer)->rules : NULL;
}

static void
collect (PienaLayer *group, PienaLayerType type, GPtrArray *found)
{
  const GPtrArray *children = piena_layer_get_children (group);

  for (guint i = 0; i < children->len; i++)
    if (piena_layer_get_layer_type (children->pdata[i]) == PIENA_LAYER_GROUP)
      collect (children->pdata[i], type, found);
    else if (piena_layer_get_layer_type (children->pdata[i]) == type
             && piena_layer_get_rules (children->pdata[i]))
      g_ptr_array_add (found, children->pdata[i]);
}

GPtrArray *
piena_map_list_rule_layers (PienaMap *map)
{
  GPtrArray *layers = g_ptr_array_new ();

  collect (piena_map_get_root (map), PIENA_LAYER_OBJECTS, layers);
  collect (piena_map_get_root (map), PIENA_LAYER_TILES, layers);
  return layers;
}

gboolean
piena_map_has_rule_layers (PienaMap *map)
{
  g_autoptr (GPtrArray) layers = piena_map_list_rule_layers (map);

  return layers->len > 0;
}

const PienaRuleSet *
piena_map_find_shared_rule_set (PienaMap *map, const PienaRuleSet *set)
{
  PienaPalette *palette = set->palette ? piena_map_find_palette (map, set->palette) : NULL;

  return palette ? piena_rule_sets_find (piena_palette_get_info (palette)->rule_sets, set->shared) : NULL;
}

PienaRuleSet
piena_map_resolve_rule_set (PienaMap *map, const PienaRuleSet *set)
{
  const PienaRuleSet *shared = piena_map_find_shared_rule_set (map, set);
  PienaRuleSet copy = piena_rule_set_copy (set);

  if (shared)
    {
      g_auto (PienaRuleSet) source = piena_rule_set_copy (shared);

      piena_rule_set_change_slot (&source,
                                  piena_palette_get_slot (piena_map_find_palette (map, set->palette)));
      PIENA_SWAP (copy.name, source.name);
      PIENA_SWAP (copy.rules, source.rules);
    }
  return copy;
}

GPtrArray *
piena_layer_list_rules (PienaLayer *layer)
{
  GPtrArray *rules = g_ptr_array_new_with_free_func ((GDestroyNotify) piena_rule_unref);
  const GArray *sets = piena_layer_get_rules (layer)->sets;

  for (guint i = 0; i < sets->len; i++)
    {
      g_auto (PienaRuleSet) set =
          piena_map_resolve_rule_set (piena_layer_get_map (layer), &g_array_index (sets, PienaRuleSet, i));

      for (guint j = 0; set.is_on && j < set.rules->len; j++)
        if (((PienaRule *) set.rules->pdata[j])->is_on)
          g_ptr_array_add (rules, piena_rule_ref (set.rules->pdata[j]));
    }
  return rules;
}

void
piena_map_list_rule_prefabs (PienaMap *map, GPtrArray *files)
{
  g_autoptr (GPtrArray) layers = piena_map_list_rule_layers (map);

  for (guint i = 0; i < layers->len; i++)
    {
      g_autoptr (GPtrArray) rules = piena_layer_list_rules (layers->pdata[i]);

      for (guint j = 0; j < rules->len; j++)
        {
          const GArray *outputs = ((PienaRule *) rules->pdata[j])->outputs;

          for (guint k = 0; k < outputs->len; k++)
            if (g_array_index (outputs, PienaRuleOutput, k).prefab)
              g_ptr_array_add (files, g_object_ref (g_array_index (outputs, PienaRuleOutput, k).prefab));
        }
    }
}

gint64
piena_rule_result_order (PienaCell cell, guint index)
{
  gint64 place = (gint64) (cell.na + MIDDLE) << CELL_BITS | (cell.pie + MIDDLE);

  return FIRST_ORDER + (place << INDEX_BITS | index);
}

gboolean
piena_object_is_rule_result (const PienaObject *object)
{
  return object && object->order >= FIRST_ORDER && object->order < END_OF_ORDERS;
}

PienaCell
piena_rule_result_get_cell (const PienaObject *object)
{
  gint64 place = (object->order - FIRST_ORDER) >> INDEX_BITS;

  return PIENA_CELL ((int) (place & (2 * MIDDLE - 1)) - MIDDLE, (int) (place >> CELL_BITS) - MIDDLE);
}

/* Adds the objects whose order is at least @first and below @end. */
static void
add_range (const GPtrArray *objects, gint64 first, gint64 end, GPtrArray *found)
{
  guint low = 0, high = objects->len;

  while (low < high)
    {
      guint middle = (low + high) / 2;

      if (((PienaObject *) objects->pdata[middle])->order < first)
        low = middle + 1;
      else
        high = middle;
    }
  for (; low < objects->len && ((PienaObject *) objects->pdata[low])->order < end; low++)
    g_ptr_array_add (found, piena_object_ref (objects->pdata[low]));
}

void
piena_layer_find_rule_results (PienaLayer *layer, PienaArea area, GPtrArray *found)
{
  for (int na = area.na; na < area.na + area.n_na; na++)
    add_range (piena_layer_get_objects (layer), piena_rule_result_order (PIENA_CELL (area.pie, na), 0),
               piena_rule_result_order (PIENA_CELL (area.pie + area.n_pie, na), 0), found);
}

GPtrArray *
piena_layer_list_rule_results (PienaLayer *layer)
{
  GPtrArray *found = g_ptr_array_new_with_free_func ((GDestroyNotify) piena_object_unref);

  add_range (piena_layer_get_objects (layer), FIRST_ORDER, END_OF_ORDERS, found);
  return found;
}

#include "model/rules/exceptions.h"

#include "model/facings.h"

void
piena_layer_change_rules (const PienaMapChanger *changer, PienaLayer *layer, PienaLayerRules *rules)
{
  PienaLayerInfo *info = piena_layer_info_copy (piena_layer_get_info (layer));

  piena_layer_rules_unref (info->rules);
  info->rules = rules;
  changer->setters->set_layer_info (changer->target, layer, info);
}

void
piena_map_release_rule_result (const PienaMapChanger *changer, guint id)
{
  const PienaObject *old = piena_map_get_object (changer->map, id);

  if (!piena_object_is_rule_result (old))
    return;

  PienaObject *object = piena_object_copy (old);
  object->order = piena_layer_next_order (piena_map_get_layer (changer->map, object->layer));
  changer->setters->set_object (changer->target, object);
}

static void
release_all (const PienaMapChanger *changer, const GPtrArray *results)
{
  for (guint i = 0; i < results->len; i++)
    piena_map_release_rule_result (changer, ((PienaObject *) results->pdata[i])->id);
}

typedef struct
{
  PienaLayer *layer;
  PienaCells *exceptions;
  GPtrArray *results;
  PienaTurn turn;
} Marking;

static void
add_exception (PienaCell cell, guint32 value, gpointer data)
{
  const Marking *marking = data;

  piena_cells_set (marking->exceptions, cell, 1);
  piena_layer_find_rule_results (marking->layer, piena_area_between (cell, cell), marking->results);
}

void
piena_layer_add_rule_exceptions (const PienaMapChanger *changer, PienaLayer *layer, const PienaCells *cells)
{
  g_autoptr (PienaLayerRules) rules = piena_layer_rules_copy (piena_layer_get_rules (layer));
  g_autoptr (GPtrArray) results = g_ptr_array_new_with_free_func ((GDestroyNotify) piena_object_unref);

  piena_cells_foreach (cells, add_exception, &(Marking){ layer, rules->exceptions, results });
  if (piena_cells_count (rules->exceptions) != piena_cells_count (piena_layer_get_rules (layer)->exceptions))
    piena_layer_change_rules (changer, layer, g_steal_pointer (&rules));
  release_all (changer, results);
}

/* A painted tile takes its exception along to the first cell of its turned footprint. */
static void
move_exception (PienaCell cell, guint32 value, gpointer data)
{
  const Marking *marking = data;
  PienaMap *map = piena_layer_get_map (marking->layer);
  const PienaCells *cells = piena_layer_get_cells (marking->layer);
  PienaTile tile = cells ? piena_cells_get (cells, cell) : 0;

  piena_cells_set (marking->exceptions,
                   tile
                       ? piena_turn_place_tile (marking->turn, map, tile,
                                                piena_map_turn_tile (map, tile, marking->turn.quarters), cell)
                       : piena_turn_cell (marking->turn, cell),
                   1);
}

void
piena_map_move_rule_exceptions (const PienaMapChanger *changer, PienaTurn turn)
{
  g_autoptr (GPtrArray) layers = piena_map_list_rule_layers (changer->map);

  for (guint i = 0; i < layers->len && (turn.quarters || turn.shift.pie || turn.shift.na); i++)
    {
      PienaLayerRules *rules = piena_layer_rules_copy (piena_layer_get_rules (layers->pdata[i]));
      g_autoptr (PienaCells) old = rules->exceptions;
      PienaCell origin = piena_turn_cell (turn, rules->origin);

      rules->exceptions = piena_cells_new ();
      rules->origin = piena_spot_cell (piena_cell_spot (origin));
      piena_cells_foreach (old, move_exception,
                           &(Marking){ layers->pdata[i], rules->exceptions, NULL, turn });
      piena_layer_change_rules (changer, layers->pdata[i], rules);
    }
}

void
piena_layer_bake_rules (const PienaMapChanger *changer, PienaLayer *layer)
{
  g_autoptr (GPtrArray) results = piena_layer_list_rule_results (layer);

  piena_layer_change_rules (changer, layer, NULL);
  release_all (changer, results);
}

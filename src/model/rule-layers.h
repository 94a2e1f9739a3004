/* A map's rule layers, their rules, and how their results are told from what the user has placed.
 *
 * A result on an object layer is an ordinary object whose `order` lies in a range of its own, and says which
 * cell it was put on. So results come in the same order however they arose, and a copy, which gets another
 * order, is the user's own. */
#pragma once

#include "model/map.h"
#include "model/rule.h"

/* The rules of @layer. Unowned; NULL if it is no rule layer, or is NULL. */
PienaLayerRules *piena_layer_get_rules (PienaLayer *layer);

/* The rule layers of @map, unowned, in the order in which they are filled: the object layers from the bottom,
 * and then the tile layers. Each sees the results of those before it. Free the array. */
GPtrArray *piena_map_list_rule_layers (PienaMap *map);

/* Whether @map has a rule layer. */
gboolean piena_map_has_rule_layers (PienaMap *map);

/* The set in a palette that a layer's @set stands for. Unowned; NULL if it is missing, or @set has its own
 * rules. */
const PienaRuleSet *piena_map_find_shared_rule_set (PienaMap *map, const PienaRuleSet *set);

/* A copy of a layer's @set with its name and rules, whose tiles are those of @map, wherever they are kept. */
PienaRuleSet piena_map_resolve_rule_set (PienaMap *map, const PienaRuleSet *set);

/* The PienaRules that fill the rule @layer, in order: those that are on, of the sets that are. Free the
 * array. */
GPtrArray *piena_layer_list_rules (PienaLayer *layer);

/* Adds to @files a reference to each prefab's GFile that the rules of @map put down. */
void piena_map_list_rule_prefabs (PienaMap *map, GPtrArray *files);

/* The `order` of a result on @cell. @index is 0 for a single element, and counts a prefab's objects from 1.
 */
gint64 piena_rule_result_order (PienaCell cell, guint index);

/* Whether @object, which may be NULL, was put down by a rule. */
gboolean piena_object_is_rule_result (const PienaObject *object);

/* The cell for which the result @object was put down. */
PienaCell piena_rule_result_get_cell (const PienaObject *object);

/* Adds to @found a reference to each result of @layer that was put down for a cell of @area, in order. */
void piena_layer_find_rule_results (PienaLayer *layer, PienaArea area, GPtrArray *found);

/* All results on the object @layer, in order and referenced. Free the array. */
GPtrArray *piena_layer_list_rule_results (PienaLayer *layer);

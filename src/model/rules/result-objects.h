/* The objects that a rule's choice comes to on an object layer. */
#pragma once

#include "model/rules/matcher.h"
#include "model/setters.h"

/* Adds to @objects those of @choice on @layer, with their ids and orders. @present has the results that the
 * cell has now, whose ids are free to be used again. A prefab's tiles become objects too, and the map gets
 * the elements that it lacks. */
void piena_rule_choice_list_objects (const PienaRuleChoice *choice, const PienaMapChanger *changer,
                                     PienaLayer *layer, const GPtrArray *present, GPtrArray *objects);

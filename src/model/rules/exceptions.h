/* What the user does to the results of rules by hand. A result that is erased, moved, edited or painted over
 * leaves an exception on its cell, and what remains of it is the user's own. */
#pragma once

#include "model/rule-layers.h"
#include "model/setters.h"
#include "model/turn.h"

/* Takes @rules, which may be NULL, as those of @layer. */
void piena_layer_change_rules (const PienaMapChanger *changer, PienaLayer *layer, PienaLayerRules *rules);

/* Makes the result @id an ordinary object, last in its layer. Any other object stays as it is. */
void piena_map_release_rule_result (const PienaMapChanger *changer, guint id);

/* Makes exceptions of the cells of the rule @layer that are not 0 in @cells, and releases their results. */
void piena_layer_add_rule_exceptions (const PienaMapChanger *changer, PienaLayer *layer,
                                      const PienaCells *cells);

/* Moves the exceptions and origins of all rule layers by @turn, before the map's cells are moved so. */
void piena_map_move_rule_exceptions (const PienaMapChanger *changer, PienaTurn turn);

/* Makes the rule @layer an ordinary one, which keeps all that it shows. */
void piena_layer_bake_rules (const PienaMapChanger *changer, PienaLayer *layer);

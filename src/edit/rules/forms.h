/* The ready forms from which a new rule can start. */
#pragma once

#include "model/map.h"
#include "model/rule.h"

typedef enum
{
  PIENA_RULE_ALONG,   /* on the free cells next to the subject */
  PIENA_RULE_SCATTER, /* here and there on the subject */
  PIENA_RULE_SHADOW,  /* under the subject and, with overlays, around it */
  PIENA_RULE_BORDER,  /* overlays on the cells that the subject touches */
} PienaReadyForm;

/* Gives the unshared @rule, which has its outputs, the name, conditions and settings of @form. A border lies
 * on what meets @other, or on anything if that is NULL. */
void piena_rule_fill_form (PienaRule *rule, PienaReadyForm form, const PienaMatch *subject,
                           const PienaMatch *other, PienaMap *map);

/* Adds a condition to the unshared @rule. */
void piena_rule_add_condition (PienaRule *rule, PienaCell at, PienaConditionMode mode, PienaMatch match);

/* Steps what the unshared @rule says of @match in the cell @at of its pattern: from nothing to "is", "not",
 * "any" and nothing again. */
void piena_rule_cycle_condition (PienaRule *rule, PienaCell at, const PienaMatch *match);

/* Whether some outputs of @rule are overlays, which go by their corners. */
gboolean piena_rule_has_overlays (const PienaRule *rule);

/* The type of layer that suits the outputs of @rule in @map: tiles if all lie flat, else objects. */
PienaLayerType piena_rule_get_layer_type (const PienaRule *rule, PienaMap *map);

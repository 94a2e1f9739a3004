/* Decides what the rules of a layer put on each cell.
 *
 * Every choice is a function of the seed, the rule and the cell. A rule *claims* a cell where its pattern
 * matches, its chance comes up, its output fits, and no candidate of the same rule within its spacing has
 * drawn a better lot. A claim is a result unless it overlaps one of an earlier rule. No result depends on
 * another, so the order of painting does not matter, and a change reaches no farther than the margin. */
#pragma once

#include "model/prefab.h"
#include "model/rule.h"

/* One result. */
typedef struct
{
  PienaCell cell; /* the first of its footprint */
  PienaTile tile;
  const PienaPrefab *prefab; /* in place of a tile */
  int turns;                 /* of the prefab */
  PienaSpot stray;           /* from the cell, for an object */
} PienaRuleChoice;

typedef struct _PienaRuleMatcher PienaRuleMatcher;

/* Makes the matcher of the rule @layer, which is in a map. It lasts while the map's layers stay the same. */
PienaRuleMatcher *piena_rule_matcher_new (PienaLayer *layer);

/* Frees the matcher. */
void piena_rule_matcher_free (PienaRuleMatcher *self);

/* How many cells away from a change the results can change. */
int piena_rule_matcher_get_margin (const PienaRuleMatcher *self);

/* The most cells a side that piena_rule_matcher_choose() takes at once. */
int piena_rule_matcher_get_side (const PienaRuleMatcher *self);

/* The PienaRuleChoices for the cells of @block, by Na and then Pie, and whatever exceptions the layer has.
 * The array is the matcher's, and lasts until the next call. */
const GArray *piena_rule_matcher_choose (PienaRuleMatcher *self, PienaArea block);

/* The cells along Pie and Na that @output covers in @map, unturned; 0 if its element or prefab is missing. */
PienaCell piena_rule_output_get_footprint (const PienaRuleOutput *output, PienaMap *map);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaRuleMatcher, piena_rule_matcher_free)

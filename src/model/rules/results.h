/* Keeps the results of rule layers, which are derived content (derived.h), as their rules ask. */
#pragma once

#include "model/rule-layers.h"
#include "model/setters.h"

/* Where a map has changed since its rule layers were last filled. */
typedef struct
{
  gboolean everything;
  GPtrArray *layers;  /* the rule layers that have to be filled anew, unowned; or NULL */
  GHashTable *blocks; /* for the key of each chunk with changes, a PienaArea around those; or NULL */
} PienaRuleChanges;

/* Notes that something in @area has changed. */
void piena_rule_changes_add_area (PienaRuleChanges *changes, PienaArea area);

/* Notes that @object of @map, which may be NULL, has come or gone. */
void piena_rule_changes_add_object (PienaRuleChanges *changes, PienaMap *map, const PienaObject *object);

/* Notes that the chunk which holds @cell, on any layer of @map, was @before and is @after. */
void piena_rule_changes_add_chunk (PienaRuleChanges *changes, PienaMap *map, PienaCell cell,
                                   const PienaChunk *before, const PienaChunk *after);

/* Notes that the rules or exceptions of @layer are others. */
void piena_rule_changes_add_layer (PienaRuleChanges *changes, PienaLayer *layer);

/* Frees what @changes owns. */
void piena_rule_changes_clear (PienaRuleChanges *changes);

/* Brings all rule layers up to date with @changes, to which it adds its own. */
void piena_map_apply_rules (const PienaMapChanger *changer, PienaRuleChanges *changes);

/* Takes the results out of all rule layers of @map, which nothing observes. */
void piena_map_remove_rule_results (PienaMap *map);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PienaRuleChanges, piena_rule_changes_clear)

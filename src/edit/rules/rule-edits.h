/* Edits of rule layers and their rule sets. Each is one undo step, or a part of the open one. */
#pragma once

#include "edit/editor/editor.h"
#include "model/rule-layers.h"

/* Adds to the unshared @rule what the user paints with: the chosen prefab, or else the chosen elements by
 * their weights. Those that it has are left out. The map is given the prefab. */
void piena_editor_add_chosen_outputs (PienaEditor *editor, PienaRule *rule);

/* Takes @rule, gives it an id and adds it to the current layer if that is a rule layer of @type. Otherwise
 * it comes on a new one, which becomes current. Returns its id. */
guint piena_editor_add_rule (PienaEditor *editor, PienaRule *rule, PienaLayerType type);

/* Adds an empty set to the current layer, which is a rule layer, and returns its id. */
guint piena_editor_add_rule_set (PienaEditor *editor);

/* Makes the current layer use the set @id of @palette, or a new one if it does not suit. Returns the id of
 * the layer's set. */
guint piena_editor_use_shared_rule_set (PienaEditor *editor, PienaPalette *palette, guint id);

/* Stores @set, which is a changed result of piena_map_resolve_rule_set(), on @layer or in its palette. With a
 * @key it joins the step before, if that had the same. FALSE, with a sentence for the user, if a shared set
 * would name an element of another palette. */
gboolean piena_edit_store_rule_set (PienaHistory *history, PienaLayer *layer, const PienaRuleSet *set,
                                    const char *key, GError **error);

/* Moves the rule @rule of the set @set by a @step of 1 or -1, into the next set if it is the last or first.
 * With @rule 0 it moves the set. FALSE, and nothing changes, if the next set cannot hold it. */
gboolean piena_edit_move_rule (PienaHistory *history, PienaLayer *layer, guint set, guint rule, int step,
                               GError **error);

/* Takes the set @id from @layer. A shared set stays in its palette. */
void piena_edit_remove_rule_set (PienaHistory *history, PienaLayer *layer, guint id);

/* Moves the layer's own set @id into the palette of its elements, where all maps with that palette find it.
 * Returns the palette, unowned; NULL, with a sentence for the user, if there is not just one. */
PienaPalette *piena_edit_share_rule_set (PienaHistory *history, PienaLayer *layer, guint id, GError **error);

/* Gives @layer its own copy of the shared set that its set @id stands for. */
void piena_edit_unshare_rule_set (PienaHistory *history, PienaLayer *layer, guint id);

/* Gives the rule @layer another seed. */
void piena_edit_reshuffle_rules (PienaHistory *history, PienaLayer *layer);

/* Lets the rules of @layer fill the cells again whose results were erased or moved. Painted tiles stay. */
void piena_edit_restore_rule_results (PienaHistory *history, PienaLayer *layer);

/* Makes the rule @layer an ordinary one, which keeps all that it shows. */
void piena_edit_bake_rules (PienaHistory *history, PienaLayer *layer);

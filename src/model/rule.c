#include "model/rule.h"

static void
clear_condition (gpointer data)
{
  g_clear_pointer (&((PienaCondition *) data)->extra, g_variant_unref);
}

static void
clear_output (gpointer data)
{
  PienaRuleOutput *output = data;

  g_clear_object (&output->prefab);
  g_clear_pointer (&output->extra, g_variant_unref);
}

static GArray *
owning_array (guint item_size, GDestroyNotify clear)
{
  GArray *array = g_array_new (FALSE, TRUE, item_size);

  g_array_set_clear_func (array, clear);
  return array;
}

PienaRule *
piena_rule_new (guint id)
{
  PienaRule *rule = g_atomic_rc_box_new (PienaRule);

  *rule = (PienaRule){ .id = id,
                       .is_on = TRUE,
                       .conditions = owning_array (sizeof (PienaCondition), clear_condition),
                       .outputs = owning_array (sizeof (PienaRuleOutput), clear_output),
                       .keeps_clear = TRUE,
                       .chance = 1 };
  return rule;
}

PienaRule *
piena_rule_copy (const PienaRule *rule)
{
  PienaRule *copy = g_atomic_rc_box_dup (sizeof *rule, (PienaRule *) rule);

  copy->name = g_strdup (rule->name);
  piena_extra_ref (copy->extra);
  copy->conditions = owning_array (sizeof (PienaCondition), clear_condition);
  g_array_append_vals (copy->conditions, rule->conditions->data, rule->conditions->len);
  for (guint i = 0; i < copy->conditions->len; i++)
    piena_extra_ref (g_array_index (copy->conditions, PienaCondition, i).extra);
  copy->outputs = owning_array (sizeof (PienaRuleOutput), clear_output);
  g_array_append_vals (copy->outputs, rule->outputs->data, rule->outputs->len);
  for (guint i = 0; i < copy->outputs->len; i++)
    {
      const PienaRuleOutput *output = &g_array_index (copy->outputs, PienaRuleOutput, i);

      piena_extra_ref (output->extra);
      if (output->prefab)
        g_object_ref (output->prefab);
    }
  return copy;
}

PienaRule *
piena_rule_ref (PienaRule *rule)
{
  return g_atomic_rc_box_acquire (rule);
}

static void
clear_rule (gpointer data)
{
  PienaRule *rule = data;

  g_free (rule->name);
  g_array_unref (rule->conditions);
  g_array_unref (rule->outputs);
  g_clear_pointer (&rule->extra, g_variant_unref);
}

void
piena_rule_unref (PienaRule *rule)
{
  g_atomic_rc_box_release_full (rule, clear_rule);
}

/* Equality */

#define SAME(member) (a->member == b->member)
#define SAME_EXTRA (a->extra && b->extra ? g_variant_equal (a->extra, b->extra) : SAME (extra))

gboolean
piena_match_equal (const PienaMatch *a, const PienaMatch *b)
{
  return SAME (type) && SAME (name) && SAME (tile) && SAME (edge) && SAME (levels);
}

static gboolean
conditions_equal (const PienaCondition *a, const PienaCondition *b)
{
  return piena_cell_equal (a->at, b->at) && SAME (distance) && SAME (mode)
         && piena_match_equal (&a->match, &b->match) && SAME_EXTRA;
}

static gboolean
outputs_equal (const PienaRuleOutput *a, const PienaRuleOutput *b)
{
  return SAME (tile) && (a->prefab && b->prefab ? g_file_equal (a->prefab, b->prefab) : SAME (prefab))
         && SAME (weight) && SAME (corners) && SAME_EXTRA;
}

gboolean
piena_rule_equal (const PienaRule *a, const PienaRule *b)
{
  gboolean equal = SAME (id) && g_strcmp0 (a->name, b->name) == 0 && SAME (is_on) && SAME (conditions->len)
                   && SAME (outputs->len) && SAME (every_facing) && SAME (keeps_clear) && SAME (chance)
                   && SAME (clumps) && SAME (spacing) && SAME (jitter) && SAME_EXTRA;

  for (guint i = 0; equal && i < a->conditions->len; i++)
    equal = conditions_equal (&g_array_index (a->conditions, PienaCondition, i),
                              &g_array_index (b->conditions, PienaCondition, i));
  for (guint i = 0; equal && i < a->outputs->len; i++)
    equal = outputs_equal (&g_array_index (a->outputs, PienaRuleOutput, i),
                           &g_array_index (b->outputs, PienaRuleOutput, i));
  return equal;
}

gboolean
piena_rule_set_equal (const PienaRuleSet *a, const PienaRuleSet *b)
{
  gboolean equal = SAME (id) && g_strcmp0 (a->name, b->name) == 0 && SAME (is_on) && SAME (shared)
                   && g_strcmp0 (a->palette, b->palette) == 0 && SAME (rules->len) && SAME_EXTRA;

  for (guint i = 0; equal && i < a->rules->len; i++)
    equal = piena_rule_equal (a->rules->pdata[i], b->rules->pdata[i]);
  return equal;
}

gboolean
piena_rule_sets_equal (const GArray *a, const GArray *b)
{
  gboolean equal = SAME (len);

  for (guint i = 0; equal && i < a->len; i++)
    equal = piena_rule_set_equal (&g_array_index (a, PienaRuleSet, i), &g_array_index (b, PienaRuleSet, i));
  return equal;
}

/* Sets */

GArray *
piena_rule_sets_new (void)
{
  return owning_array (sizeof (PienaRuleSet), (GDestroyNotify) piena_rule_set_clear);
}

PienaRuleSet
piena_rule_set_make (guint id, const char *name)
{
  return (PienaRuleSet){ .id = id,
                         .name = g_strdup (name),
                         .is_on = TRUE,
                         .rules = g_ptr_array_new_with_free_func ((GDestroyNotify) piena_rule_unref) };
}

PienaRuleSet
piena_rule_set_copy (const PienaRuleSet *set)
{
  PienaRuleSet copy = piena_rule_set_make (set->id, set->name);

  copy.is_on = set->is_on;
  copy.palette = g_strdup (set->palette);
  copy.shared = set->shared;
  copy.extra = piena_extra_ref (set->extra);
  for (guint i = 0; i < set->rules->len; i++)
    g_ptr_array_add (copy.rules, piena_rule_ref (set->rules->pdata[i]));
  return copy;
}

void
piena_rule_set_clear (PienaRuleSet *set)
{
  g_clear_pointer (&set->name, g_free);
  g_clear_pointer (&set->palette, g_free);
  g_clear_pointer (&set->rules, g_ptr_array_unref);
  g_clear_pointer (&set->extra, g_variant_unref);
}

static void
change_slot (PienaTile *tile, guint slot)
{
  if (*tile)
    *tile = piena_tile_make (slot, piena_tile_id (*tile)) | (*tile & PIENA_FLIPS);
}

void
piena_rule_set_change_slot (PienaRuleSet *set, guint slot)
{
  for (guint i = 0; i < set->rules->len; i++)
    {
      g_autoptr (PienaRule) old = set->rules->pdata[i];
      PienaRule *rule = set->rules->pdata[i] = piena_rule_copy (old);

      for (guint j = 0; j < rule->conditions->len; j++)
        change_slot (&g_array_index (rule->conditions, PienaCondition, j).match.tile, slot);
      for (guint j = 0; j < rule->outputs->len; j++)
        change_slot (&g_array_index (rule->outputs, PienaRuleOutput, j).tile, slot);
    }
}

GArray *
piena_rule_sets_copy (const GArray *sets)
{
  GArray *copy = piena_rule_sets_new ();

  for (guint i = 0; sets && i < sets->len; i++)
    {
      PienaRuleSet set = piena_rule_set_copy (&g_array_index (sets, PienaRuleSet, i));

      g_array_append_val (copy, set);
    }
  return copy;
}

PienaRuleSet *
piena_rule_sets_find (const GArray *sets, guint id)
{
  for (guint i = 0; i < sets->len; i++)
    if (g_array_index (sets, PienaRuleSet, i).id == id)
      return &g_array_index (sets, PienaRuleSet, i);
  return NULL;
}

/* Layers */

PienaLayerRules *
piena_layer_rules_copy (const PienaLayerRules *rules)
{
  PienaLayerRules *copy = g_atomic_rc_box_new0 (PienaLayerRules);

  if (rules)
    *copy = *rules;
  copy->sets = piena_rule_sets_copy (copy->sets);
  copy->exceptions = rules ? piena_cells_copy (rules->exceptions) : piena_cells_new ();
  return copy;
}

PienaLayerRules *
piena_layer_rules_ref (PienaLayerRules *rules)
{
  return rules ? g_atomic_rc_box_acquire (rules) : NULL;
}

static void
clear_layer_rules (gpointer data)
{
  PienaLayerRules *rules = data;

  g_array_unref (rules->sets);
  piena_cells_free (rules->exceptions);
}

void
piena_layer_rules_unref (PienaLayerRules *rules)
{
  if (rules)
    g_atomic_rc_box_release_full (rules, clear_layer_rules);
}

/* The elements and prefabs that rules name. */
#include "model/references-private.h"
#include "model/rule.h"

/* The tiles of a palette's rules cannot leave it. */
static gboolean
rewrite_tile (PienaTile *tile, PienaHolder holder, const PienaVisitor *visitor)
{
  guint slot = holder.palette ? piena_palette_get_slot (holder.palette) : piena_tile_slot (*tile);
  PienaReference reference = { .type = PIENA_REFERENCE_ELEMENT,
                               .holder = holder,
                               .is_built_in = TRUE,
                               .tile = piena_tile_make (slot, piena_tile_id (*tile)) };
  PienaReferenceAction action = *tile ? piena_visitor_call (visitor, &reference) : PIENA_REFERENCE_KEEP;

  if (action == PIENA_REFERENCE_CLEAR)
    *tile = 0;
  else if (action == PIENA_REFERENCE_KEEP || (holder.palette && piena_tile_slot (reference.tile) != slot))
    return FALSE;
  else if (holder.palette)
    *tile = piena_tile_make (PIENA_OWN_SLOT, piena_tile_id (reference.tile)) | (*tile & PIENA_FLIPS);
  else
    *tile = reference.tile ^ (*tile & PIENA_FLIPS);
  return TRUE;
}

static gboolean
rewrite_rule (PienaRule *rule, PienaHolder holder, const PienaVisitor *visitor)
{
  gboolean changed = FALSE;

  for (guint i = 0; i < rule->conditions->len; i++)
    changed |=
        rewrite_tile (&g_array_index (rule->conditions, PienaCondition, i).match.tile, holder, visitor);
  for (guint i = 0; i < rule->outputs->len;)
    {
      PienaRuleOutput *output = &g_array_index (rule->outputs, PienaRuleOutput, i);
      PienaReference prefab = {
        .type = PIENA_REFERENCE_PREFAB, .holder = holder, .is_built_in = TRUE, .file = output->prefab
      };

      changed |= rewrite_tile (&output->tile, holder, visitor);
      if (prefab.file && piena_visitor_call (visitor, &prefab) == PIENA_REFERENCE_CHANGE)
        changed |= g_set_object (&output->prefab, prefab.file);
      if (output->tile || output->prefab)
        i++;
      else
        g_array_remove_index (rule->outputs, i);
    }
  return changed;
}

gboolean
piena_rule_sets_rewrite_references (GArray *sets, PienaHolder holder, const PienaVisitor *visitor)
{
  gboolean changed = FALSE;

  for (guint i = 0; i < sets->len && visitor->types & (PIENA_REFERENCE_ELEMENT | PIENA_REFERENCE_PREFAB); i++)
    {
      GPtrArray *rules = g_array_index (sets, PienaRuleSet, i).rules;

      for (guint j = 0; j < rules->len; j++)
        {
          g_autoptr (PienaRule) rule = piena_rule_copy (rules->pdata[j]);

          if (!rewrite_rule (rule, holder, visitor))
            continue;
          piena_rule_unref (rules->pdata[j]);
          rules->pdata[j] = g_steal_pointer (&rule);
          changed = TRUE;
        }
    }
  return changed;
}

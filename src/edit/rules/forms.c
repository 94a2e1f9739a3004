#include "edit/rules/forms.h"

#include "edit/rules/matches.h"
#include "model/building/sides.h"

#include <glib/gi18n-lib.h>

#define MIDDLE PIENA_CELL (0, 0)

void
piena_rule_add_condition (PienaRule *rule, PienaCell at, PienaConditionMode mode, PienaMatch match)
{
  if (rule->conditions->len < PIENA_MAX_RULE_ITEMS)
    g_array_append_vals (rule->conditions, &(PienaCondition){ .at = at, .mode = mode, .match = match }, 1);
}

void
piena_rule_cycle_condition (PienaRule *rule, PienaCell at, const PienaMatch *match)
{
  for (guint i = 0; i < rule->conditions->len; i++)
    {
      PienaCondition *condition = &g_array_index (rule->conditions, PienaCondition, i);

      if (!piena_cell_equal (condition->at, at) || !piena_match_equal (&condition->match, match))
        continue;
      if (condition->mode == PIENA_CONDITION_ANY)
        g_array_remove_index (rule->conditions, i);
      else
        condition->mode++;
      return;
    }
  piena_rule_add_condition (rule, at, PIENA_CONDITION_IS, *match);
}

gboolean
piena_rule_has_overlays (const PienaRule *rule)
{
  for (guint i = 0; i < rule->outputs->len; i++)
    if (g_array_index (rule->outputs, PienaRuleOutput, i).corners)
      return TRUE;
  return FALSE;
}

PienaLayerType
piena_rule_get_layer_type (const PienaRule *rule, PienaMap *map)
{
  for (guint i = 0; i < rule->outputs->len; i++)
    {
      const PienaRuleOutput *output = &g_array_index (rule->outputs, PienaRuleOutput, i);
      const PienaElement *element = piena_map_get_element (map, output->tile);

      if (!element || (element->height != 0 && !output->corners))
        return PIENA_LAYER_OBJECTS;
    }
  return rule->outputs->len > 0 ? PIENA_LAYER_TILES : PIENA_LAYER_OBJECTS;
}

/* A @step of 2 leaves out those that only share a corner with the middle. */
static void
add_neighbours (PienaRule *rule, const PienaMatch *subject, int step)
{
  for (int direction = step - 1; direction < PIENA_N_DIRECTIONS; direction += step)
    piena_rule_add_condition (rule, piena_cell_toward (MIDDLE, direction, 1), PIENA_CONDITION_ANY, *subject);
}

/* The four edges of the middle, each continued by @reach cells at both its ends. */
static void
add_walls (PienaRule *rule, int reach)
{
  for (int edge = 1; edge <= 4; edge++)
    for (int along = -reach; along <= reach; along++)
      piena_rule_add_condition (rule, piena_cell_toward (MIDDLE, 2 * edge + 1, along), PIENA_CONDITION_ANY,
                                (PienaMatch){ PIENA_MATCH_WALL, .edge = edge });
}

static void
fill_shadow (PienaRule *rule, const PienaMatch *subject)
{
  rule->keeps_clear = FALSE;
  if (!piena_rule_has_overlays (rule))
    piena_rule_add_condition (rule, MIDDLE, PIENA_CONDITION_IS, *subject);
  else if (subject->type == PIENA_MATCH_WALL && !subject->edge)
    add_walls (rule, 1);
  else
    {
      piena_rule_add_condition (rule, MIDDLE, PIENA_CONDITION_ANY, *subject);
      add_neighbours (rule, subject, 1);
    }
}

static void
fill_along (PienaRule *rule, const PienaMatch *subject)
{
  if (subject->type == PIENA_MATCH_WALL && !subject->edge)
    add_walls (rule, 0);
  else
    {
      piena_rule_add_condition (rule, MIDDLE, PIENA_CONDITION_NOT, *subject);
      add_neighbours (rule, subject, 2);
    }
  if (subject->type != PIENA_MATCH_BLOCKED)
    piena_rule_add_condition (rule, MIDDLE, PIENA_CONDITION_NOT, (PienaMatch){ PIENA_MATCH_BLOCKED });
  if (subject->type != PIENA_MATCH_ROOM)
    piena_rule_add_condition (rule, MIDDLE, PIENA_CONDITION_NOT, (PienaMatch){ PIENA_MATCH_ROOM });
  rule->chance = 0.5;
  rule->jitter = 0.5;
}

void
piena_rule_fill_form (PienaRule *rule, PienaReadyForm form, const PienaMatch *subject,
                      const PienaMatch *other, PienaMap *map)
{
  g_autofree char *name = piena_match_dup_name (subject, map);

  g_free (rule->name);
  switch (form)
    {
    case PIENA_RULE_ALONG:
      rule->name = g_strdup_printf (_ ("Along %s"), name);
      fill_along (rule, subject);
      break;
    case PIENA_RULE_SCATTER:
      rule->name = g_strdup_printf (_ ("Scatter on %s"), name);
      piena_rule_add_condition (rule, MIDDLE, PIENA_CONDITION_IS, *subject);
      if (subject->type == PIENA_MATCH_ANYTHING)
        piena_rule_add_condition (rule, MIDDLE, PIENA_CONDITION_NOT, (PienaMatch){ PIENA_MATCH_BLOCKED });
      rule->chance = 0.15;
      rule->clumps = 5;
      rule->jitter = 0.75;
      break;
    case PIENA_RULE_SHADOW:
      rule->name = g_strdup_printf (_ ("Shadow of %s"), name);
      fill_shadow (rule, subject);
      break;
    default:
      rule->name = g_strdup_printf (_ ("Border of %s"), name);
      rule->keeps_clear = FALSE;
      piena_rule_add_condition (rule, MIDDLE, PIENA_CONDITION_NOT, *subject);
      piena_rule_add_condition (rule, MIDDLE, PIENA_CONDITION_IS, other ? *other : (PienaMatch){ 0 });
      add_neighbours (rule, subject, 1);
      break;
    }
}

#include "ui/rules/rule-commands.h"

#include "edit/rules/example.h"
#include "edit/rules/rule-edits.h"
#include "ui/rules/new-rule.h"
#include "ui/rules/rules-panel.h"
#include "ui/shell/commands.h"

#include <glib/gi18n.h>

static PienaLayer *
current (PienaPage *page)
{
  return piena_editor_get_layer (piena_page_get_editor (page));
}

static gboolean
is_rule_layer (PienaPage *page)
{
  return piena_layer_get_rules (current (page)) != NULL;
}

static gboolean
has_exceptions (PienaPage *page)
{
  return is_rule_layer (page) && !piena_cells_is_empty (piena_layer_get_rules (current (page))->exceptions);
}

static gboolean
has_selection (PienaPage *page)
{
  PienaEditor *editor = piena_page_get_editor (page);

  return piena_editor_get_objects (editor)->len > 0
         || !piena_cells_is_empty (piena_editor_get_cells (editor));
}

static void
add_along (PienaWindow *window, PienaPage *page)
{
  piena_page_ask_for_rule (page, PIENA_RULE_ALONG);
}

static void
add_scatter (PienaWindow *window, PienaPage *page)
{
  piena_page_ask_for_rule (page, PIENA_RULE_SCATTER);
}

static void
add_shadow (PienaWindow *window, PienaPage *page)
{
  piena_page_ask_for_rule (page, PIENA_RULE_SHADOW);
}

static void
add_border (PienaWindow *window, PienaPage *page)
{
  piena_page_ask_for_rule (page, PIENA_RULE_BORDER);
}

static void
add_example (PienaWindow *window, PienaPage *page)
{
  PienaEditor *editor = piena_page_get_editor (page);
  g_autoptr (GError) error = NULL;
  PienaRule *rule = piena_editor_make_example_rule (editor, &error);

  if (rule)
    piena_rules_panel_present (
        window,
        piena_editor_add_rule (editor, rule, piena_rule_get_layer_type (rule, piena_page_get_map (page))));
  else
    piena_window_say (window, error->message);
}

/* It puts nothing down yet, as without conditions it would cover the map. */
static void
add_blank (PienaWindow *window, PienaPage *page)
{
  PienaEditor *editor = piena_page_get_editor (page);
  g_autoptr (PienaRule) chosen = piena_rule_new (0);

  piena_editor_add_chosen_outputs (editor, chosen);

  PienaLayerType type = is_rule_layer (page) ? piena_layer_get_layer_type (current (page))
                                             : piena_rule_get_layer_type (chosen, piena_page_get_map (page));
  piena_rules_panel_present (window, piena_editor_add_rule (editor, piena_rule_new (0), type));
}

static void
add_set (PienaWindow *window, PienaPage *page)
{
  piena_rules_panel_present (window, piena_editor_add_rule_set (piena_page_get_editor (page)));
}

static void
add_shared_set (PienaWindow *window, PienaPage *page)
{
  piena_page_ask_for_rule_set (page);
}

static void
reshuffle (PienaWindow *window, PienaPage *page)
{
  piena_edit_reshuffle_rules (piena_page_get_history (page), current (page));
}

static void
restore (PienaWindow *window, PienaPage *page)
{
  piena_edit_restore_rule_results (piena_page_get_history (page), current (page));
}

static void
bake (PienaWindow *window, PienaPage *page)
{
  piena_edit_bake_rules (piena_page_get_history (page), current (page));
}

void
piena_rules_attach (PienaWindow *window)
{
  static const PienaCommand commands[] = {
    { "rule-along", N_ ("_Along an Edge…"), "rules.forms", NULL, .run = add_along },
    { "rule-scatter", N_ ("_Scatter On…"), "rules.forms", NULL, .run = add_scatter },
    { "rule-shadow", N_ ("S_hadow Of…"), "rules.forms", NULL, .run = add_shadow },
    { "rule-border", N_ ("B_order Between…"), "rules.forms", NULL, .run = add_border },
    { "rule-from-selection", N_ ("Rule from S_election"), "rules.add", NULL, add_example,
      .enabled = has_selection },
    { "add-rule", N_ ("B_lank Rule"), "rules.add", NULL, .run = add_blank },
    { "add-rule-set", N_ ("_New Rule Set"), "rules.add", NULL, add_set, .enabled = is_rule_layer },
    { "add-shared-rule-set", N_ ("Share_d Rule Set…"), "rules.add", NULL, add_shared_set,
      .enabled = piena_page_has_shared_rule_sets },
    { "reshuffle-rules", N_ ("Resh_uffle"), "rules.layer", NULL, reshuffle, .enabled = is_rule_layer },
    { "restore-rule-results", N_ ("_Restore Erased Results"), "rules.layer", NULL, restore,
      .enabled = has_exceptions },
    { "bake-rules", N_ ("_Bake"), "rules.layer", NULL, bake, .enabled = is_rule_layer },
  };

  piena_commands_add (window, commands, G_N_ELEMENTS (commands));
  piena_rules_panel_attach (window);
}

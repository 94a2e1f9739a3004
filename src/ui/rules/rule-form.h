/* The editor of one rule: its pattern, what it puts down, and how often. It works on a copy.
 *
 *   void changed (PienaRuleForm *form, const char *key)
 *
 * Changes with the same @key, which may be NULL, belong in one undo step. */
#pragma once

#include "model/rule.h"
#include "ui/shell/page.h"

#define PIENA_TYPE_RULE_FORM (piena_rule_form_get_type ())
G_DECLARE_FINAL_TYPE (PienaRuleForm, piena_rule_form, PIENA, RULE_FORM, GtkBox)

/* Makes a form for the rules of the current layer of @page, which it references. */
PienaRuleForm *piena_rule_form_new (PienaPage *page);

/* Shows @rule. Nothing is disturbed if the form shows that already. */
void piena_rule_form_show (PienaRuleForm *self, const PienaRule *rule);

/* The rule as the form shows it. Unowned, and the form goes on changing it. */
const PienaRule *piena_rule_form_get_rule (PienaRuleForm *self);

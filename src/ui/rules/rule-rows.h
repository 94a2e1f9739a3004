/* A row for one condition or output of a rule, which changes that in place.
 *
 *   void changed (PienaRuleRow *row)     one of its controls has changed the rule
 *   void removed (PienaRuleRow *row)     it has taken its item out of the rule, so all rows are out of date
 */
#pragma once

#include "model/rule.h"
#include "ui/shell/page.h"

#define PIENA_TYPE_RULE_ROW (piena_rule_row_get_type ())
G_DECLARE_FINAL_TYPE (PienaRuleRow, piena_rule_row, PIENA, RULE_ROW, GtkGrid)

/* Makes the row of the condition at @index in the unshared @rule, which it references. */
GtkWidget *piena_rule_row_new_for_condition (PienaPage *page, PienaRule *rule, guint index);

/* Makes the row of the output at @index in the unshared @rule, which it references. */
GtkWidget *piena_rule_row_new_for_output (PienaPage *page, PienaRule *rule, guint index);

/* The dialogs that add a rule in one of the ready forms, or a shared set. */
#pragma once

#include "edit/rules/forms.h"
#include "ui/shell/page.h"

/* Asks what a rule of @form is about, and adds one that puts down what is chosen in the palette. */
void piena_page_ask_for_rule (PienaPage *page, PienaReadyForm form);

/* Whether a palette of the page's map has a rule set. */
gboolean piena_page_has_shared_rule_sets (PienaPage *page);

/* Asks which of the rule sets in the map's palettes to use, and adds it. */
void piena_page_ask_for_rule_set (PienaPage *page);

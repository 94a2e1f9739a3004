/* The Rules panel, which shows while a rule layer is the current one: its sets and rules in their order, and
 * the editor of the chosen one. */
#pragma once

#include "ui/shell/window.h"

/* Adds the panel to @window. */
void piena_rules_panel_attach (PienaWindow *window);

/* Brings the panel to the front, with the rule or set @id of the current layer chosen. */
void piena_rules_panel_present (PienaWindow *window, guint id);

/* Makes a rule that repeats what the user has arranged on the map. */
#pragma once

#include "edit/editor/editor.h"
#include "model/rule.h"

/* The rule that puts down what is selected, wherever the ground around a cell is as it is there, in any
 * facing. Selected cells are the pattern, and the thing on the middle one is put down. Of selected things,
 * the pattern is the ground under the first and what differs next to it. NULL, with a sentence for the user,
 * if the selection is no example. */
PienaRule *piena_editor_make_example_rule (PienaEditor *editor, GError **error);

/* The problems that the user settles by choosing: which object, element or palette a repeated id, name or key
 * means, and which of two versions of a row holds. */
#pragma once

#include "edit/history/history.h"
#include "play/check/check.h"

/* Returns a translated label for each way to settle @problem in @map; most problems have none. The check may
 * be an edit behind, so a way that is closed has a NULL label. Free the array. */
GPtrArray *piena_problem_list_choices (const PienaProblem *problem, PienaMap *map);

/* Settles @problem in the way at @position of that list, if that is still open. Needs an open transaction.
 * The conflict of a field may reach other files, and goes through ui/conflicts/settling.h instead. */
void piena_problem_choose (const PienaProblem *problem, guint position, PienaHistory *history);

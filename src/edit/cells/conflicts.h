/* Settling the cells to which the rows of a merged file gave different values; see PienaConflict. */
#pragma once

#include "edit/history/edit.h"

/* Settles the open conflicts that lie on the layers and cells of the PienaConflicts in @chosen. The cells
 * keep what they show or, with @take_other, get the other value. Needs an open transaction. */
void piena_edit_settle_conflicts (PienaHistory *history, const GArray *chosen, gboolean take_other);

/* Settling the cells to which the rows of a merged file gave different values; see PienaConflict. */
#pragma once

#include "edit/history/edit.h"

/* Settles the open conflicts on the cells of @area in the layer with that id, or with 0 in the elevation. The
 * cells keep what they show or, with @take_other, get the other row's value. Needs an open transaction. */
void piena_edit_settle_conflicts (PienaHistory *history, guint layer, PienaArea area, gboolean take_other);

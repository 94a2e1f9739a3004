/* Shaping the ground under a region. Each needs an open transaction, and keeps to PIENA_MAX_LEVEL. */
#pragma once

#include "edit/history/edit.h"

/* Raises the cells of @region by @levels, or lowers them if that is negative. */
void piena_edit_raise (PienaHistory *history, const PienaCells *region, int levels);

/* Brings the cells of @region to @level. */
void piena_edit_flatten (PienaHistory *history, const PienaCells *region, int level);

/* Gives each cell the mean level of itself and its eight neighbours. */
void piena_edit_smooth (PienaHistory *history, const PienaCells *region);

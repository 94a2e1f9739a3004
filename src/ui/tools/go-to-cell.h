/* Go to Cell: shows and selects the cell at Pie and Na or, with game coordinates, at a column and row or a
 * pixel. */
#pragma once

#include "ui/shell/window.h"

/* Asks where to go in @page. */
void piena_go_to_cell (PienaWindow *window, PienaPage *page);

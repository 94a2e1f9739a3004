/* Cut Sheet: draws, moves and splits the rectangles of elements that are in a palette already. */
#pragma once

#include "ui/shell/window.h"

/* Whether the element that is chosen on @page is a part of a sheet. */
gboolean piena_can_cut_sheet (PienaPage *page);

/* Opens the dialog for the sheet of the element that is chosen on @page. */
void piena_cut_sheet (PienaWindow *window, PienaPage *page);

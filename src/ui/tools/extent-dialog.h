/* The dialogs that resize a map and shift its contents. Both show the contents with the new outline over
 * them, and say what will be removed. */
#pragma once

#include "edit/map/extent.h"
#include "ui/shell/window.h"

/* Opens the dialog Resize Map for @page. */
void piena_extent_dialog_resize (PienaWindow *window, PienaPage *page);

/* Opens the dialog Shift Contents for @page. */
void piena_extent_dialog_shift (PienaWindow *window, PienaPage *page);

/* Gives the map of @page another grid and moves its contents, as one step called @label. The view follows the
 * contents. */
void piena_page_set_extent (PienaPage *page, const PienaExtent *extent, const char *label);

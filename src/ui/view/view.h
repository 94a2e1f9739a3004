/* The parts of the view feature. */
#pragma once

#include "ui/shell/window.h"

/* Draws the Pie and Na axes, and the numbers of the visible cells. @cr is in map pixels. */
void piena_numbers_draw (PienaPage *page, cairo_t *cr);

/* The control that floats over a page while a cutaway is on. */
GtkWidget *piena_cutaway_new (PienaPage *page);

GtkWidget *piena_minimap_new (PienaWindow *window);

/* Lets Escape end a canvas mode wherever the focus is, and keeps a click on a panel from taking its other
 * keys. */
void piena_modes_keep_keys (PienaWindow *window);

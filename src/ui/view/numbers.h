/* The cell numbers and axes that can be shown over a map. */
#pragma once

#include "ui/shell/page.h"

/* Draws the Pie and Na axes, and the numbers of the visible cells. @cr is in map pixels. */
void piena_numbers_draw (PienaPage *page, cairo_t *cr);

/* The canvas mode in which an image layer is dragged, scaled, and fitted by two marks. Enter keeps the result
 * as one undo step, and Escape drops it. */
#pragma once

#include "ui/shell/page.h"

/* Starts the mode on the canvas of @page for the image layer @layer. If its picture cannot be read, a notice
 * says why. */
void piena_fit_mode_start (PienaPage *page, PienaLayer *layer);

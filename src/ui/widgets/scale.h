/* The screen's own pixels, which on a HiDPI screen are smaller than the ones that widgets count in. */
#pragma once

#include <gtk/gtk.h>

/* Returns how many screen pixels one pixel of @widget spans: 1.25 at 125 %. GTK before 4.12 knows only whole
 * numbers. */
double piena_widget_get_scale (GtkWidget *widget);

/* Changes the units of @cr, which draws in @widget, to screen pixels. Its origin moves back to the corner
 * of one, so that a picture drawn at whole coordinates is not resampled. */
void piena_widget_use_screen_pixels (GtkWidget *widget, cairo_t *cr);

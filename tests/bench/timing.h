/* What the benchmark's programs share. All times are in milliseconds. */
#pragma once

#include <cairo.h>
#include <glib.h>

#define WIDTH 1920
#define HEIGHT 1080
#define BACKGROUND 0xff24272bu

double milliseconds_since (gint64 start);

/* Sorts @values. */
double percentile (double *values, int n, int percent);

/* The yardstick: one plain Cairo copy of the screen. */
double time_copy (cairo_surface_t *from, cairo_surface_t *to);

#include "bench/timing.h"

#include <stdlib.h>

double
milliseconds_since (gint64 start)
{
  return (double) (g_get_monotonic_time () - start) / 1000;
}

static int
compare_doubles (gconstpointer a, gconstpointer b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

double
percentile (double *values, int n, int percent)
{
  qsort (values, n, sizeof *values, compare_doubles);
  return values[(n * percent + 99) / 100 - 1];
}

double
time_copy (cairo_surface_t *from, cairo_surface_t *to)
{
  cairo_t *cr = cairo_create (to);
  gint64 start = g_get_monotonic_time ();

  cairo_set_operator (cr, CAIRO_OPERATOR_SOURCE);
  cairo_set_source_surface (cr, from, 0, 0);
  cairo_paint (cr);
  cairo_destroy (cr);
  return milliseconds_since (start);
}

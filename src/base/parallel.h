/* Spreads work over the machine's cores. */
#pragma once

#include <glib.h>

typedef void (*PienaJobFunc) (guint index, gpointer data);

/* Calls @func for each index below @count, begun in rising order, and returns when all have ended. The caller
 * takes part, so that it gets on even if no other core is free. */
void piena_parallel_for (guint count, PienaJobFunc func, gpointer data);

/* How many calls may run at once. */
guint piena_parallel_get_width (void);

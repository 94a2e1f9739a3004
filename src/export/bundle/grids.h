/* The grids of a bundle: a number for each cell. */
#pragma once

#include "export/bundle/writer.h"

/* Writes the grids' layout, and the grids that walking needs. */
gboolean piena_bundle_put_walk_grids (PienaBundleWriter *self, GError **error);

typedef double (*PienaGridFunc) (PienaBundleWriter *self, PienaCell cell, gpointer data);

/* Writes the member @name with the number that @func gives for each cell, or with the name of the CSV file
 * @stem that holds them. @owner is the web player's expression for the object that has the member. */
gboolean piena_bundle_put_grid (PienaBundleWriter *self, const char *owner, const char *name,
                                const char *stem, PienaGridFunc func, gpointer data, GError **error);

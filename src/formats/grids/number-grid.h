/* A rectangle of whole numbers, such as a game's walk grid, with few different values. */
#pragma once

#include "base/grid.h"

#define PIENA_MAX_GRID_VALUES 256 /* that differ */

typedef struct
{
  int columns, rows;
  GByteArray *places; /* row by row, the position of each number in `values` */
  guint n_values;
  gint64 values[PIENA_MAX_GRID_VALUES]; /* in the order in which they first occur */
  guint counts[PIENA_MAX_GRID_VALUES];
  gboolean is_picture; /* its values are 0 for black and 1 for white */
} PienaNumberGrid;

/* Makes a grid without numbers, for a reader to fill. */
PienaNumberGrid *piena_number_grid_new (void);

/* Frees the grid. */
void piena_number_grid_free (PienaNumberGrid *self);

/* Adds the next number. It fails, with an error that names no file, if there are too many different ones. */
gboolean piena_number_grid_add (PienaNumberGrid *self, gint64 value, GError **error);

/* The position in `values` of the number at @index, which lies in the grid. */
static inline guint
piena_number_grid_get_place (const PienaNumberGrid *self, PienaIndex index)
{
  return self->places->data[(gsize) index.row * self->columns + index.column];
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaNumberGrid, piena_number_grid_free)

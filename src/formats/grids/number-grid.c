#include "formats/grids/number-grid.h"

#include "formats/io.h"

#include <glib/gi18n-lib.h>

PienaNumberGrid *
piena_number_grid_new (void)
{
  PienaNumberGrid *self = g_new0 (PienaNumberGrid, 1);

  self->places = g_byte_array_new ();
  return self;
}

void
piena_number_grid_free (PienaNumberGrid *self)
{
  g_byte_array_unref (self->places);
  g_free (self);
}

gboolean
piena_number_grid_add (PienaNumberGrid *self, gint64 value, GError **error)
{
  guint place = 0;

  while (place < self->n_values && self->values[place] != value)
    place++;
  if (place == PIENA_MAX_GRID_VALUES)
    {
      g_set_error (error, PIENA_FORMAT_ERROR, PIENA_FORMAT_ERROR_LIMIT,
                   _ ("A walk grid can have at most %d different numbers."), PIENA_MAX_GRID_VALUES);
      return FALSE;
    }
  self->n_values = MAX (self->n_values, place + 1);
  self->values[place] = value;
  self->counts[place]++;
  g_byte_array_append (self->places, &(guint8){ place }, 1);
  return TRUE;
}

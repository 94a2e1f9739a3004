/* The settings of a lookup table, above the rows that its file gives with them. It follows the file while it
 * shows.
 *
 *   void changed (PienaLookupForm *form)    its table is another */
#pragma once

#include "model/definitions.h"

#include <gtk/gtk.h>

#define PIENA_TYPE_LOOKUP_FORM (piena_lookup_form_get_type ())
G_DECLARE_FINAL_TYPE (PienaLookupForm, piena_lookup_form, PIENA, LOOKUP_FORM, GtkBox)

/* Makes a form that starts with a copy of @table. Paths are shown from the project's @folder. */
PienaLookupForm *piena_lookup_form_new (const PienaLookupTable *table, GFile *folder);

/* The table as the form has it. Its `rows` are NULL while it is being read, and if it cannot be. Unowned. */
const PienaLookupTable *piena_lookup_form_get_table (PienaLookupForm *self);

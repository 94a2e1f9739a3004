/* Edits a list of typed custom properties in place.
 *
 *   void changed (PienaCustom *editor, PienaProperties *properties)    the new list, unowned */
#pragma once

#include "model/properties.h"

#include <gtk/gtk.h>

#define PIENA_TYPE_CUSTOM (piena_custom_get_type ())
G_DECLARE_FINAL_TYPE (PienaCustom, piena_custom, PIENA, CUSTOM, GtkBox)

GtkWidget *piena_custom_new (PienaProperties *properties);

/* Shows another list, without emitting "changed". */
void piena_custom_set_properties (PienaCustom *self, PienaProperties *properties);

/* During "changed": the same text for each keystroke in one value, and NULL for any other change. */
const char *piena_custom_get_typing (PienaCustom *self);

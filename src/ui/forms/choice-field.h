/* The control for one value of an enum, or one row of a lookup table. A row shows as its label and is stored
 * as its id. */
#pragma once

#include "ui/forms/value-field.h"

#define PIENA_TYPE_CHOICE_FIELD (piena_choice_field_get_type ())
G_DECLARE_FINAL_TYPE (PienaChoiceField, piena_choice_field, PIENA, CHOICE_FIELD, PienaValueField)

/* Makes a drop-down, or a button whose list can be searched if it @is_searched. Only the latter can show
 * rows. The enum or the table's rows must exist whenever it is shown. */
GtkWidget *piena_choice_field_new (gboolean is_searched);

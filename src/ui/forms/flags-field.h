/* The control for any number of an enum's values: a check box for each. A click changes only that one flag of
 * each thing. A stored flag that the enum lacks gets a box too, so that it stays until it is unticked. */
#pragma once

#include "ui/forms/value-field.h"

#define PIENA_TYPE_FLAGS_FIELD (piena_flags_field_get_type ())
G_DECLARE_FINAL_TYPE (PienaFlagsField, piena_flags_field, PIENA, FLAGS_FIELD, PienaValueField)

/* Makes a control without boxes. The enum must exist whenever it is shown. */
GtkWidget *piena_flags_field_new (void);

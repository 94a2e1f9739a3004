/* The control for a text, a number, yes or no, a colour or a file. */
#pragma once

#include "ui/forms/value-field.h"

#define PIENA_TYPE_PLAIN_FIELD (piena_plain_field_get_type ())
G_DECLARE_FINAL_TYPE (PienaPlainField, piena_plain_field, PIENA, PLAIN_FIELD, PienaValueField)

/* Makes a control for values of @type. One for texts takes several lines if it @has_lines. */
GtkWidget *piena_plain_field_new (PienaPropertyType type, gboolean has_lines);

/* Whether the value changes in many small steps, such as keystrokes. */
gboolean piena_plain_field_is_gradual (PienaPlainField *self);

/* The details of one field of a class: its type, range, default and help, and the values of its enum. */
#pragma once

#include "ui/classes/editing.h"

#define PIENA_TYPE_FIELD_FORM (piena_field_form_get_type ())
G_DECLARE_FINAL_TYPE (PienaFieldForm, piena_field_form, PIENA, FIELD_FORM, GtkBox)

/* Makes a form that edits through @editing, which must outlive it. */
PienaFieldForm *piena_field_form_new (PienaClassEditing *editing);

/* Shows the field @name that the class @class_name has or inherits. Either may be NULL. */
void piena_field_form_show (PienaFieldForm *self, const char *class_name, const char *name);

/* Gives the focus to the control that adds a value, if the field's enum has none yet. FALSE otherwise. */
gboolean piena_field_form_focus_values (PienaFieldForm *self);

/* The details of one class: its colour, what it extends, its help and its fields. */
#pragma once

#include "ui/classes/editing.h"

#define PIENA_TYPE_CLASS_FORM (piena_class_form_get_type ())
G_DECLARE_FINAL_TYPE (PienaClassForm, piena_class_form, PIENA, CLASS_FORM, GtkBox)

/* Makes a form that edits through @editing, which must outlive it. */
PienaClassForm *piena_class_form_new (PienaClassEditing *editing);

/* Shows the class @name, which may be NULL. */
void piena_class_form_show (PienaClassForm *self, const char *name);

/* Gives the focus to the control that adds a field. */
void piena_class_form_focus (PienaClassForm *self);

/* The control for the value of one custom property that is not a class or a list.
 *
 *   void edited (PienaValueField *field)    the user changed the value */
#pragma once

#include "ui/shell/page.h"

#define PIENA_TYPE_VALUE_FIELD (piena_value_field_get_type ())
G_DECLARE_FINAL_TYPE (PienaValueField, piena_value_field, PIENA, VALUE_FIELD, GtkBox)

/* Makes a field that suits @property. Cells and objects are picked on the map of @page, which may be NULL. */
GtkWidget *piena_value_field_new (const PienaProperty *property, PienaPage *page);

/* Whether the field's control can show the value of @property. */
gboolean piena_value_field_suits (PienaValueField *self, const PienaProperty *property);

/* Shows the name and value of @property, or that the values are @mixed. A cell or object lies in the map in
 * @file; NULL is the page's. */
void piena_value_field_show (PienaValueField *self, const char *name, const PienaProperty *property,
                             gboolean mixed, GFile *file);

/* Writes the field's value into @property, which has its type and is not shared yet. */
void piena_value_field_read (PienaValueField *self, PienaProperty *property);

/* Whether its edits come one keystroke or click after another, and so should be one undo step. */
gboolean piena_value_field_is_gradual (PienaValueField *self);

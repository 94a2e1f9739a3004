/* Rows of the properties panel that stay while their values change, and hide where they do not apply. */
#pragma once

#include "model/map.h"
#include "ui/widgets/form.h"
#include "ui/widgets/mixed-field.h"

/* Adds a row as piena_form_add() does, whose label hides together with @control. Returns @control. */
GtkWidget *piena_row_add (PienaForm *form, const char *label, const char *tooltip, GtkWidget *control);

/* Shows @text in a text field. If that replaces what the user was typing, as an undo does, the new text is
 * selected, so that typing replaces it. */
void piena_row_show_text (PienaMixedField *field, const char *text, gboolean mixed);

/* Widens the range of a number field so that it can show @value. */
void piena_row_widen_range (PienaMixedField *field, double value);

/* Returns the grey text for an empty field whose value, @text, comes from the object's element. Free it. */
char *piena_describe_inherited (const char *text);

/* Returns the grey text for the empty class of the objects with these @ids, an array of guint, or NULL if
 * their elements give them none. Free it. */
char *piena_describe_inherited_class (PienaMap *map, const GArray *ids);

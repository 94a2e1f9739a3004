/* Ties a control to a value that several things have, such as the height of all chosen elements.
 *
 * If their values differ the control looks mixed: a text or number field is empty but for a dim "Mixed", a
 * check box shows a dash, and a drop-down says "Mixed". Whatever the user then enters is reported, even if
 * one of the things has that value already. Showing a value is never reported, so the owner needs no guard.
 */
#pragma once

#include <gtk/gtk.h>

typedef struct PienaMixedField PienaMixedField;

/* Is called after the user changed the value of @field. */
typedef void (*PienaEditedFunc) (PienaMixedField *field, gpointer data);

/* Wraps @control, which is a GtkSpinButton, a GtkEntry, a GtkCheckButton or a GtkDropDown over a
 * GtkStringList. @edited may be NULL. The result belongs to the control, and is freed with it. */
PienaMixedField *piena_mixed_field_new (GtkWidget *control, PienaEditedFunc edited, gpointer data);

/* Returns the control that @self wraps. */
GtkWidget *piena_mixed_field_get_control (const PienaMixedField *self);

/* Shows a number, the state of a check box (0 or 1) or the position of a choice. If @mixed it shows that the
 * values differ, and a number field's plus and minus count from @value. */
void piena_mixed_field_show_number (PienaMixedField *self, double value, gboolean mixed);

/* Shows no value but the dim @word, as a mixed field shows "Mixed". A drop-down gets it as its last choice.
 */
void piena_mixed_field_show_blank (PienaMixedField *self, const char *word);

/* Changes the range of a number field, which is no edit even if that moves its value. */
void piena_mixed_field_set_range (PienaMixedField *self, double min, double max);

/* Replaces the choices of a drop-down by @labels, which are translated and end with NULL, and shows the one
 * at
 * @selected. */
void piena_mixed_field_show_choices (PienaMixedField *self, const char *const *labels, guint selected);

/* Returns the number, the state of the check box (0 or 1) or the position of the choice. */
double piena_mixed_field_get_number (const PienaMixedField *self);

/* Shows @text, which may be NULL, in a text field, or that the texts differ. While the field reports an edit
 * it keeps what is being typed. */
void piena_mixed_field_show_text (PienaMixedField *self, const char *text, gboolean mixed);

/* Returns what a text field holds. The string belongs to the control. */
const char *piena_mixed_field_get_text (const PienaMixedField *self);

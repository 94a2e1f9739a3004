/* Labelled controls in two columns. Texts are translated. Each control gets its label as accessible name,
 * and a tooltip. */
#pragma once

#include <gtk/gtk.h>

#define PIENA_TYPE_FORM (piena_form_get_type ())
G_DECLARE_FINAL_TYPE (PienaForm, piena_form, PIENA, FORM, GtkGrid)

PienaForm *piena_form_new (void);
void piena_form_add_heading (PienaForm *self, const char *title);

/* With a NULL @label the control spans both columns. Returns @control. */
GtkWidget *piena_form_add (PienaForm *self, const char *label, const char *tooltip, GtkWidget *control);

/* Controls that are narrow enough for a panel. @choices are untranslated, and end with NULL. */
GtkWidget *piena_entry_new (const char *text);
GtkWidget *piena_text_area_new (const char *text);
GtkWidget *piena_spin_new (double value, double min, double max, int digits);
GtkWidget *piena_check_new (gboolean active);
GtkWidget *piena_choice_new (const char *const *choices, guint selected);
GtkWidget *piena_icon_button_new (const char *icon, const char *name);

/* Makes a GtkSpinButton from a template behave like those of piena_spin_new(). */
void piena_spin_set_up (GtkWidget *spin);

/* For a control that takes the focus when it is clicked: gives that back to the map afterwards. */
void piena_leave_on_release (GtkWidget *control);

/* Dim, wrapping text, for explanations and empty lists. */
GtkWidget *piena_note_new (const char *text);

/* Sets the accessible name, and the tooltip too if there is none. */
void piena_widget_set_name (GtkWidget *widget, const char *name);

/* Shows GtkStringObjects as labels that give way to a narrow list. */
GtkListItemFactory *piena_label_factory_new (void);

/* Whether @text, which may be NULL, holds what was typed in a search field, in any letter case. */
gboolean piena_text_matches (const char *search, const char *text);

/* Labelled controls in two columns. Texts are translated. Each control gets its label as accessible name,
 * and a tooltip. */
#pragma once

#include <gtk/gtk.h>

#define PIENA_TYPE_FORM (piena_form_get_type ())
G_DECLARE_FINAL_TYPE (PienaForm, piena_form, PIENA, FORM, GtkGrid)

/* Returns an empty form. */
PienaForm *piena_form_new (void);

/* Appends a bold title for the rows that follow. */
void piena_form_add_heading (PienaForm *self, const char *title);

/* Appends a row with @label and @control, and returns @control. With a NULL @label the control spans both
 * columns. @tooltip may be NULL. */
GtkWidget *piena_form_add (PienaForm *self, const char *label, const char *tooltip, GtkWidget *control);

/* Shows or hides @control, which was added with a label, and that label. */
void piena_form_set_row_visible (GtkWidget *control, gboolean visible);

/* Returns a narrow text field holding @text, which may be NULL. Ctrl+Z in it undoes the map's last step, and
 * Enter or Escape gives the focus back to the map. */
GtkWidget *piena_entry_new (const char *text);

/* Returns a field for several lines of text. Ctrl+Z in it undoes the map's last step, and Escape gives the
 * focus back to the map. */
GtkWidget *piena_text_area_new (const char *text);

/* Returns a narrow number field that shows up to @digits decimals. It ignores the wheel, keeps its value when
 * what is typed is no number, and treats keys as piena_entry_new() does. */
GtkWidget *piena_spin_new (double value, double min, double max, int digits);

/* Returns a check box without a label of its own. */
GtkWidget *piena_check_new (gboolean active);

/* Returns a narrow drop-down of @choices, which are untranslated and end with NULL. */
GtkWidget *piena_choice_new (const char *const *choices, guint selected);

/* Returns a flat button that shows @icon, with @name as its tooltip and accessible name. */
GtkWidget *piena_icon_button_new (const char *icon, const char *name);

/* Makes a GtkSpinButton from a template behave like those of piena_spin_new(). */
void piena_spin_set_up (GtkWidget *spin);

/* Makes @control, which takes the focus when it is clicked, give it back to the map afterwards. */
void piena_leave_on_release (GtkWidget *control);

/* Returns a label with dim, wrapping text, for explanations and empty lists. */
GtkWidget *piena_note_new (const char *text);

/* Sets the accessible name, and the tooltip too if there is none. */
void piena_widget_set_name (GtkWidget *widget, const char *name);

/* Sets only the accessible name, so that the tooltip of what holds the widget shows over it. */
void piena_widget_set_label (GtkWidget *widget, const char *name);

/* Makes @name, which is freed, both the accessible name and the tooltip of a button that shows an icon. */
void piena_button_take_name (GtkWidget *button, char *name);

/* Returns a factory that shows GtkStringObjects as labels, which are cut short in a narrow list. */
GtkListItemFactory *piena_label_factory_new (void);

/* Returns whether @text, which may be NULL, holds the text of @search, in any letter case. */
gboolean piena_text_matches (const char *search, const char *text);

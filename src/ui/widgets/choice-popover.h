/* A popover with a list to choose from, which is narrowed by typing. It stays quick with thousands of
 * choices.
 *
 *   void fill (PienaChoicePopover *popover)                         it opens, empty: add the choices
 *   void chosen (PienaChoicePopover *popover, const char *value)    it has closed with a choice */
#pragma once

#include <gtk/gtk.h>

#define PIENA_TYPE_CHOICE_POPOVER (piena_choice_popover_get_type ())
G_DECLARE_FINAL_TYPE (PienaChoicePopover, piena_choice_popover, PIENA, CHOICE_POPOVER, GtkPopover)

/* Makes a popover whose search field has the accessible name and the hint @prompt, which is translated. */
GtkWidget *piena_choice_popover_new (const char *prompt);

/* During "fill": adds a choice that stands for @value. It shows as @label with a dim @detail, which may be
 * NULL, and is found by both. The list opens at the choice that @is_current. */
void piena_choice_popover_add (PienaChoicePopover *self, const char *value, const char *label,
                               const char *detail, gboolean is_current);

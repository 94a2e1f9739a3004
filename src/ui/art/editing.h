/* What the art commands and dialogs share when they change a page's map. */
#pragma once

#include "edit/palette/elements.h"
#include "ui/shell/window.h"
#include "ui/widgets/dialog.h"

/* Holds on to a page while a question or some work is under way. */
typedef struct
{
  PienaWindow *window;
  PienaPage *page; /* or NULL */
  gpointer data;
  GDestroyNotify free_data; /* or NULL */
} PienaErrand;

PienaErrand *piena_errand_new (PienaWindow *window, PienaPage *page, gpointer data, GDestroyNotify free_data);
void piena_errand_free (gpointer data);

/* Makes it the current page again, with no gesture or mode under way. FALSE if it was closed. */
gboolean piena_errand_resume (const PienaErrand *errand);

/* Ends whatever the canvas was doing, and begins a transaction. */
PienaHistory *piena_page_begin_edit (PienaPage *page, const char *label);

/* The first of the chosen elements, or NULL. */
PienaElement *piena_page_get_element (PienaPage *page);

/* The palette that holds all the chosen elements, or NULL. */
PienaPalette *piena_page_get_palette (PienaPage *page);

/* Changes the chosen elements as one undo step. With a @key it joins the step before, if that had the same
 * key and elements. */
void piena_page_change_elements (PienaPage *page, const char *label, const char *key,
                                 PienaElementChange change, gconstpointer data);

/* Presents a dialog that stays beside the map while the user works. It calls `void refresh (dialog)` now and
 * after each edit or choice of elements, passes undo and redo on, and closes with the page. A window has at
 * most one of a type: piena_companion_raise() presents and returns that, or NULL. */
void piena_companion_present (PienaDialog *dialog, PienaWindow *window, GCallback refresh);
gpointer piena_companion_raise (PienaWindow *window, GType type);

/* Replaces the choices of a drop-down with a GtkStringList, unless they are the same. @labels ends with NULL.
 */
void piena_choice_set_labels (GtkDropDown *choice, const char *const *labels, guint selected);

/* Two controls side by side, each with its own accessible name. */
GtkWidget *piena_pair_new (GtkWidget *first, const char *first_name, GtkWidget *second,
                           const char *second_name);

/* The pixels that an arrow key nudges by; (0, 0) for other keys. */
PienaPoint piena_arrow_step (guint keyval, gboolean far);

/* "North", "North-east" and so on, untranslated, by PienaDirection; ends with NULL. */
const char *const *piena_direction_labels (void);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaErrand, piena_errand_free)

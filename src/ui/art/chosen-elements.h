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

/* Returns the elements that are chosen in the palette, which belong to the map. Free the array. */
GPtrArray *piena_page_list_elements (PienaPage *page);

/* Returns the first of the chosen elements, or NULL if none is chosen. */
PienaElement *piena_page_get_element (PienaPage *page);

/* Returns the palette that holds all the chosen elements; NULL if they are of several, or none is chosen. */
PienaPalette *piena_page_get_palette (PienaPage *page);

/* Changes the chosen elements as one undo step. With a @key it joins the step before, if that had the same
 * key and elements. */
void piena_page_change_elements (PienaPage *page, const char *label, const char *key,
                                 PienaElementChange change, gconstpointer data);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaErrand, piena_errand_free)

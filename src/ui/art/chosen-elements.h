/* The elements that are chosen in a page's palette, as the art commands and dialogs read and change them. */
#pragma once

#include "edit/palette/elements.h"
#include "ui/shell/page.h"

/* Returns the elements that are chosen in the palette, which belong to the map. Free the array. */
GPtrArray *piena_page_list_elements (PienaPage *page);

/* Returns the first of the chosen elements, or NULL if none is chosen. */
PienaElement *piena_page_get_element (PienaPage *page);

/* Returns the palette that holds all the chosen elements; NULL if they are of several, or none is chosen. */
PienaPalette *piena_page_get_palette (PienaPage *page);

/* Returns whether @palette is in the page's map. One that a dialog or a job holds may have been taken out by
 * an undo or a reload. */
gboolean piena_page_has_palette (PienaPage *page, PienaPalette *palette);

/* Changes the chosen elements as one undo step. With a @key it joins the step before, if that had the same
 * key and elements. */
void piena_page_change_elements (PienaPage *page, const char *label, const char *key,
                                 PienaElementChange change, gconstpointer data);

/* An element's thumbnail in a list. */
#pragma once

#include "render/art/art.h"

#include <gtk/gtk.h>

/* Returns an empty image of the size of a thumbnail. */
GtkWidget *piena_swatch_new (void);

/* Makes @swatch show the thumbnail of @element, with its name and summary for tooltips and screen readers. */
void piena_swatch_show (GtkWidget *swatch, PienaArt *art, PienaElement *element);

/* Returns the name, footprint and kind of @element in one line. Free it. */
char *piena_element_dup_summary (const PienaElement *element);

/* Returns whether the name, the kind or a tag of @element holds the text of @search, as written or as
 * translated. */
gboolean piena_element_matches (const PienaElement *element, const char *search);

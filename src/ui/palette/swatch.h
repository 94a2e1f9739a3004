/* An element's thumbnail in a list. */
#pragma once

#include "render/art/art.h"

#include <gtk/gtk.h>

GtkWidget *piena_swatch_new (void);
void piena_swatch_show (GtkWidget *swatch, PienaArt *art, PienaElement *element);

/* Its name, footprint and kind in one line. Free it. */
char *piena_element_dup_summary (const PienaElement *element);

/* Whether its name, kind or a tag holds what was typed in a search field, as written or as translated. */
gboolean piena_element_matches (const PienaElement *element, const char *search);

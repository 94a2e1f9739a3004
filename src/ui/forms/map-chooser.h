/* Asking in which other map something is to be picked: from a list of the project's maps, or else with a file
 * chooser.
 *
 *   void chosen (PienaMapChooser *button, GFile *map) */
#pragma once

#include "ui/shell/page.h"

#define PIENA_TYPE_MAP_CHOOSER (piena_map_chooser_get_type ())
G_DECLARE_FINAL_TYPE (PienaMapChooser, piena_map_chooser, PIENA, MAP_CHOOSER, GtkBox)

/* Makes a chooser that holds @button, and asks when that is clicked. It offers the maps beside that of @page.
 */
GtkWidget *piena_map_chooser_new (PienaPage *page, GtkWidget *button);

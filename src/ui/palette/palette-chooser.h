/* The drop-down that names a map's palettes. Each name is bound to the palette's "label". */
#pragma once

#include "model/map.h"

#include <gtk/gtk.h>

/* Returns a GtkDropDown that lists no palette yet. */
GtkWidget *piena_palette_chooser_new (void);

/* Lists the palettes of @map, which may be NULL, and selects @selected. The drop-down notifies "selected" on
 * the way, as it does for the user's choice. */
void piena_palette_chooser_show (GtkDropDown *chooser, PienaMap *map, PienaPalette *selected);

/* The list of the current project's maps, by folder. A click opens a map, a drag moves it, and a menu does
 * the rest. */
#pragma once

#include "ui/shell/window.h"

#define PIENA_TYPE_MAPS_PANEL (piena_maps_panel_get_type ())
G_DECLARE_FINAL_TYPE (PienaMapsPanel, piena_maps_panel, PIENA, MAPS_PANEL, GtkBox)

/* Returns a list that follows the project and the tabs of @window. */
GtkWidget *piena_maps_panel_new (PienaWindow *window);

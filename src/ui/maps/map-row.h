/* The widget for one row of the list of maps (map-rows.h). A map shows its thumbnail, its name, its problems,
 * and whether it is open and unsaved. */
#pragma once

#include "ui/maps/map-rows.h"
#include "ui/shell/window.h"

#define PIENA_TYPE_MAP_ROW (piena_map_row_get_type ())
G_DECLARE_FINAL_TYPE (PienaMapRow, piena_map_row, PIENA, MAP_ROW, GtkBox)

/* Returns an empty widget for one of @rows, which marks the maps that are open in @window. */
PienaMapRow *piena_map_row_new (PienaWindow *window, PienaMapRows *rows);

/* Makes the widget show and follow @item, or nothing for NULL. */
void piena_map_row_set_item (PienaMapRow *self, gpointer item);

/* Returns the map or the folder that the widget shows. Unowned; NULL if there is none. */
gpointer piena_map_row_get_item (PienaMapRow *self);

/* Shows the row's state again, as after a folder was folded or a tab was opened. */
void piena_map_row_update (PienaMapRow *self);

/* The panel below the map that holds the table of one class's objects, with its controls. While it is hidden
 * it has no table, and costs nothing. */
#pragma once

#include "ui/shell/window.h"

#define PIENA_TYPE_TABLE_PANEL (piena_table_panel_get_type ())
G_DECLARE_FINAL_TYPE (PienaTablePanel, piena_table_panel, PIENA, TABLE_PANEL, GtkBox)

/* Makes a hidden panel that follows @window. */
PienaTablePanel *piena_table_panel_new (PienaWindow *window);

/* Shows the panel, with the class of the selected object if that has one. */
void piena_table_panel_open (PienaTablePanel *self);

/* Hides the panel, and gives the focus back to the map. */
void piena_table_panel_close (PienaTablePanel *self);

/* What the window shows while no map is open. */
#pragma once

#include <gtk/gtk.h>

#define PIENA_TYPE_START_PAGE (piena_start_page_get_type ())
G_DECLARE_FINAL_TYPE (PienaStartPage, piena_start_page, PIENA, START_PAGE, GtkBox)

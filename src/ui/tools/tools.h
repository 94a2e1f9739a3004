/* The parts of the tools' feature. */
#pragma once

#include "edit/map/extent.h"
#include "ui/shell/commands.h"

void piena_edit_commands_attach (PienaWindow *window);
void piena_map_commands_attach (PienaWindow *window);
void piena_options_bar_attach (PienaWindow *window);

/* Adds its command to the window, and returns the button that lists the saved stamps. */
GtkWidget *piena_stamp_list_new (PienaWindow *window);

/* A button for each terrain of a set. It shows and changes the terrain of the current page's toolbox. */
GtkWidget *piena_terrain_chooser_new (PienaWindow *window);
void piena_terrain_chooser_update (GtkWidget *chooser);

/* As one step called @label. The view follows the contents. */
void piena_page_set_extent (PienaPage *page, const PienaExtent *extent, const char *label);

/* Both show what the map will look like. */
void piena_extent_dialog_resize (PienaWindow *window, PienaPage *page);
void piena_extent_dialog_shift (PienaWindow *window, PienaPage *page);

static inline const PienaToolOptions *
piena_page_get_options (PienaPage *page)
{
  return piena_toolbox_get_options (piena_page_get_toolbox (page));
}

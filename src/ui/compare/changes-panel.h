/* The panel that lists the changes of the current page's comparison. It shows only while there is one. */
#pragma once

#include "ui/shell/window.h"

/* Adds the panel to @window. */
void piena_changes_panel_attach (PienaWindow *window);

/* Has the panel follow a comparison that was just started or stopped, and brings it to the front if it shows.
 */
void piena_changes_panel_show (PienaWindow *window);

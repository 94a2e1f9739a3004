/* The panel that shows the properties of the selected objects, the current layer or the map. */
#pragma once

#include "ui/shell/window.h"

/* Adds the panel and the commands that show it to @window. */
void piena_properties_attach (PienaWindow *window);

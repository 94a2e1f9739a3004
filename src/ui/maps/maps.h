/* A project's maps in the window. */
#pragma once

#include "ui/shell/window.h"

/* Gives @window the Maps panel, and the page that shows a project while none of its maps is open. Both appear
 * only with a project. */
void piena_maps_attach (PienaWindow *window);

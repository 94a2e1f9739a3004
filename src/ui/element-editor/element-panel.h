/* The element editor. It is docked beside the map while it is open, and edits whatever is chosen in the
 * palette. */
#pragma once

#include "ui/shell/window.h"

/* Gives @window a place for the editor in its left dock, which stays hidden until it is opened. */
void piena_element_panel_attach (PienaWindow *window);

/* Opens the element editor for the current page of @window, or brings it to the front. */
void piena_element_panel_present (PienaWindow *window);

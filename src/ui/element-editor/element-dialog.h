/* The element editor. It stays beside the map, and edits whatever is chosen in the palette. */
#pragma once

#include "ui/shell/window.h"

/* Opens the element editor for the current page of @window, or brings it to the front. */
void piena_element_dialog_present (PienaWindow *window);

/* The seam preview. It stays beside the map, and tiles whatever is chosen in the palette. */
#pragma once

#include "ui/shell/window.h"

/* Opens the seam preview for the current page of @window, or brings it to the front. */
void piena_seam_dialog_present (PienaWindow *window);

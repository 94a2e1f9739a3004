/* The seam preview. It stays beside the map, and tiles whatever is chosen in the palette. */
#pragma once

#include "ui/shell/window.h"

void piena_seam_dialog_present (PienaWindow *window);

/* The terrain editor: marks the pictures of the palette in view, and shows which combinations are missing. */
#pragma once

#include "ui/shell/window.h"

/* Opens the terrain editor for the palette that the palette panel shows, or brings it to the front. */
void piena_terrain_dialog_present (PienaWindow *window);

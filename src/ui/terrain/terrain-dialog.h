/* The terrain editor: marks the pictures of the palette in view, and shows which combinations are missing. */
#pragma once

#include "ui/shell/window.h"

void piena_terrain_dialog_present (PienaWindow *window);

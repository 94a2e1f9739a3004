/* Layer ▸ Sort by Depth: chooses for all layers at once whether what stands in front covers what stands
 * behind. Maps from Tiled have no such layer at first. */
#pragma once

#include "ui/shell/window.h"

/* Adds the command that opens the dialog. */
void piena_depth_sort_attach (PienaWindow *window);

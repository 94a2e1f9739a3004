/* Chooses the overlay of a window's pages: passability, kinds, regions, or the marks of a walk layer. It
 * shows previews too, so that one sees what an edit will block. */
#pragma once

#include "ui/shell/window.h"

/* Adds the overlays and their commands to @window. */
void piena_walk_view_attach (PienaWindow *window);

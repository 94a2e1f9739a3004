/* Map ▸ Collect Art. */
#pragma once

#include "ui/shell/window.h"

/* Copies the files that the page's map needs from elsewhere into a folder beside it, in the background, and
 * makes the map refer to the copies. An untitled map is saved first. */
void piena_collect_art (PienaWindow *window, PienaPage *page);

/* File ▸ Export Picture: the map, or a part of it, as one PNG file. */
#pragma once

#include "ui/shell/window.h"

/* Opens the dialog for the page's map. The picture is drawn in the background from a snapshot of the map and
 * its art, and is refused if it would show missing art. */
void piena_picture_dialog_present (PienaWindow *window, PienaPage *page);

/* Arrows over the map: from teleports to their targets, from NPCs to their routes, and from the selected
 * objects to the objects and cells that their properties name. */
#pragma once

#include "ui/shell/window.h"

/* Draws the arrows on every page of @window. */
void piena_links_attach (PienaWindow *window);

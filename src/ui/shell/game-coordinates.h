/* View ▸ Game Coordinates: whether a tab shows places by the pixel, column and row of its map's export. It is
 * on at first for a map that is exported on nodes, whose cells the game never sees. */
#pragma once

#include "export/coordinates.h"
#include "ui/shell/window.h"

/* Adds the command to @window. */
void piena_game_coordinates_attach (PienaWindow *window);

/* The coordinates of the page's map, which last until its next step; NULL while they are off. */
const PienaGameCoordinates *piena_page_get_game_coordinates (PienaPage *page);
